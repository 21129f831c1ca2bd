"""Nothing reaches a mirror, or fails to, without somebody having decided it."""

from django.apps import apps
from django.conf import settings
from django.db.models import CharField, TextField

from publishing.mirror.allowed import KEPT_BACK, KINDS

EVERY_KIND = [*KINDS.values(), *(inner for kind in KINDS.values() for inner in kind.inside.values())]


def test_every_model_is_sent_or_kept_back():
    own = {model for model in apps.get_models() if model._meta.app_config.name in settings.OWN_APPS}
    unsent = own - {kind.model for kind in EVERY_KIND}
    listed = set(" ".join(KEPT_BACK.values()).split())
    named = {model._meta.app_label if model._meta.app_label in listed else model._meta.label for model in unsent}

    assert named == listed, "see publishing/mirror/allowed.py"


def test_every_column_is_sent_or_kept_back():
    for kind in EVERY_KIND:
        # A row's holder follows from where it stands.
        is_implied = kind.part.parent == "tournament" or kind not in KINDS.values()
        columns = {field.name for field in kind.model._meta.fields} - {"id", is_implied and kind.part.parent}

        assert sorted(kind.keys + kind.kept_back.split()) == sorted(columns), "see publishing/mirror/allowed.py"


def test_the_only_free_texts_that_are_sent_are_those_that_the_public_is_shown():
    fields = [kind.part.field_of(key) for kind in EVERY_KIND for key in kind.keys]
    texts = [field for field in fields if isinstance(field, CharField | TextField) and not field.choices]

    assert {f"{field.model.__name__}.{field.name}" for field in texts} == {
        *("Tournament.slug", "Tournament.name", "Tournament.venue", "Tournament.time_zone"),
        *("Team.name", "Team.club", "Team.venue", "Player.name", "Match.venue", "Logo.name"),
        *("Tournament.rules", "Announcement.text", "Adjustment.reason", "Award.reason", "Hand.seed"),
    }
