"""What every door of a season does: it locks the season, makes its change in one transaction, and logs it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from common.edit_forms import EditForm
from common.refusals import Conflict
from seasons.models import Season
from tournaments.actors import Actor

SEASON_ACTIONS: dict[str, StrOrPromise] = {}


def season_action(code: str, label: StrOrPromise) -> str:
    SEASON_ACTIONS[code] = label
    return code


@contextmanager
def changing_season(season_id: int) -> Iterator[Season]:
    """Yields the season, locked and freshly read."""
    with transaction.atomic():
        if not Season.objects.filter(pk=season_id).update(revision=F("revision") + 1):
            raise Conflict(_("This season has been deleted."), code="deleted")
        yield Season.objects.get(pk=season_id)


@contextmanager
def saving_season(form: EditForm, season_id: int) -> Iterator[None]:
    """Takes the lock for the door that is called within, and merges the form with what is stored by then."""
    with changing_season(season_id):
        form.merge()
        yield


def log_season(season: Season, by: Actor, action: str, **facts: Any) -> None:
    season.log.create(actor=str(by), action=action, **facts)
