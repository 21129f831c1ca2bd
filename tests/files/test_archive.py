import json
import re

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from common.refusals import Refusal
from desk.rounds.publishing import draft_round, matches_for_the_log, publish_round
from files.archive import archive_schema, import_archive, write_archive
from files.archive.parts import LEFT_OUT, LISTS, PARTS, TOURNAMENT
from files.writing.downloads import write_file
from gameplay.models import Game
from tests import builders
from tests.desk.events import champions_of
from tests.files import events
from tests.paths import CASES, ROOT
from tournaments.access import managed_by
from tournaments.accounts.credentials import create_first_director, director_named, new_setup_key
from tournaments.models import Tournament
from tournaments.variants import PRESET_LABELS

pytestmark = pytest.mark.django_db

VERSIONS = sorted(path for path in (CASES / "formats").iterdir() if path.is_dir())
SAMPLE = (VERSIONS[-1] / "archive.json").read_bytes()
GAME = ("rounds", 1, "matches", 0, "games", 0)
SEEDED = {"derandomize": True, "deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}


def changed(path, value):
    document = place = json.loads(SAMPLE)
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return json.dumps(document).encode()


def paths_in(value, path=()):
    """Of a long list only the first two, which stand for the rest."""
    inside = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    for step, item in inside:
        yield (*path, step)
        yield from paths_in(item, (*path, step))


def moves_alike(cup):
    text = write_archive(cup.pk)
    copy = import_archive(text.encode(), slug="copy")
    assert write_archive(copy.pk) == text.replace('"slug":"cup"', '"slug":"copy"', 1)
    assert events.standings(copy) == events.standings(cup)
    assert events.stale(copy) == []
    return copy


@settings(max_examples=6, **SEEDED)
@given(
    seed=st.integers(0, 10_000),
    rules=st.sampled_from(list(PRESET_LABELS)),
    teams=st.integers(3, 4),
    shape=st.sampled_from(
        [
            {},
            {"system": "swiss", "rounds": 2},
            {"system": "knockout"},
            {"rounds": 1, "rotations": 3, "match_by": "games", "stop_when_decided": True},
        ]
    ),
)
def test_export_then_import_gives_equal_standings_and_an_equal_second_export(seed, rules, teams, shape):
    with transaction.atomic():
        moves_alike(events.played(seed, teams, rules=rules, **shape))
        transaction.set_rollback(True)


def test_a_knockout_keeps_its_champion():
    cup = events.with_a_deciding_game()
    assert list(map(str, champions_of(moves_alike(cup)))) == list(map(str, champions_of(cup))) != []


def test_an_archive_has_every_part_fits_its_schema_and_holds_no_secret_or_account():
    cup = events.with_everything()
    copy, text = moves_alike(cup), write_archive(cup.pk)
    Draft202012Validator(archive_schema()).validate(json.loads(text))
    assert all(part.model.objects.count() >= 2 for part in PARTS)
    secrets = [*cup.table_set.values_list("code", flat=True), *cup.teams.values_list("link_key", flat=True)]
    assert not [secret for secret in (*secrets, builders.DIRECTOR, "director:") if secret in text]
    assert not copy.table_set.filter(code__in=secrets).exists()


def test_every_model_and_field_of_a_tournament_is_archived_or_left_out_on_purpose():
    own = [model for app in ("tournaments", "gameplay", "scoring", "desk") for model in apps.all_models[app].values()]
    belonging = {Tournament}
    for _depth in own:
        belonging |= {m for m in own if any(field.related_model in belonging for field in m._meta.fields)}
    archived = {part.model: {"id", part.parent, *part.keys, *part.links} for part in (TOURNAMENT, *PARTS)}
    missing = {model._meta.label for model in belonging - set(archived)}
    for model, names in archived.items():
        missing |= {f"{model._meta.label}.{field.name}" for field in model._meta.fields if field.name not in names}
    assert missing == set(LEFT_OUT), "see desk/archive/parts.py"


def test_the_published_schema_is_the_programs(client):
    published = json.loads((ROOT / "docs" / "archive.schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(published)
    assert client.get("/api/v1/archives/schema/").json() == published, "see tests/files/make_fixtures.py"


@pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)
def test_the_archive_of_every_version_opens_and_its_tournament_goes_on(folder):
    assert events.run("import_archive", folder / "archive.json") == "cup\n"
    cup = Tournament.objects.get()
    assert events.standings(cup) == json.loads((folder / "standings.json").read_text("utf-8"))
    under_way = Game.objects.get(state=Game.State.PLAYING)
    builders.hand(under_way, "home", 60)
    assert (under_way.score, under_way.finished) == ((30 + 20 + 60, 0), True)
    assert builders.next_round(cup).number == 3
    assert set(json.loads(events.run("export", "cup"))) > set(LISTS)


def test_totals_are_counted_again_and_not_believed():
    import_archive(changed((*GAME, "home_points"), 999))
    assert Game.objects.get(state=Game.State.PLAYING).score == (50, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_archive_that_a_windows_shell_saved_opens(encoding):
    assert import_archive(SAMPLE.decode().replace("\n", "\r\n").encode(encoding)).teams.first().name == "Peña O’Neill"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (changed(("version",), 7), "of version 7"),
        (SAMPLE[:5000], "cut short"),
        (b"team,player", "not an archive"),
        (b"[" * 100_000, "nested too deeply"),
        (changed(("tournament", "ranking"), ["luck"]), "$.tournament.ranking"),
        (changed(("teams", 1, "name"), "peña o’neill"), "$.teams[1]: This is given twice"),
        (changed(("teams", 0, "link_key"), "x"), 'no such key as "link_key"'),
        (changed(("teams",), [{}] * 2001), "limit of 2000"),
        (changed(("rounds", 0, "matches", 0, "home"), 9), "home: 9 is not in the archive"),
        (changed(("rounds", 0, "published_at"), None), "only the last may be a draft"),
        (changed(("rounds", 0, "matches", 0, "games"), []), "games must be 4"),
        (changed((*GAME, "hands", 0, "number"), 2), "must count from 1"),
        (changed((*GAME, "hands", 0, "entry", "points"), 500), "$.rounds[1].matches[0].games[0]: "),
        (changed(("log", 0, "actor"), "director:1"), "$.log[0].actor"),
        (changed(("tables", 1, "number"), 1), "given twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_archive_is_refused_with_its_place_and_leaves_nothing(data, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        import_archive(data)
    assert not Tournament.objects.exists()


ODD = [None, True, -1, 0, 1, 2, 2.0, 10**30, float("inf"), "", "home", "\0", "\ud800", "x" * 999, [], [1], [9, 9], {}]


@settings(max_examples=60, **SEEDED)
@given(path=st.sampled_from(list(paths_in(json.loads(SAMPLE)))), value=st.sampled_from([*ODD, {"a": "\0"}]))
def test_any_odd_value_is_refused_or_gives_a_tournament_that_works(path, value):
    with transaction.atomic():
        try:
            cup = import_archive(changed(path, value))
        except Refusal:
            assert not Tournament.objects.exists()
        else:
            assert events.stale(cup) == []
            assert write_file(cup.pk, "standings.csv").count(b"\n") == 4
        transaction.set_rollback(True)


def test_an_import_before_the_set_up_is_found_by_whoever_sets_up_and_by_no_later_director():
    cup = import_archive(SAMPLE)
    script = director_named("script")
    first = create_first_director(new_setup_key(), "Ana", "a long password")
    assert [list(managed_by(user)) for user in (script, first, director_named("Eva"))] == [[cup], [cup], []]


def test_the_command_gives_a_tournament_to_the_owner_or_to_whom_it_names():
    first, other = create_first_director(new_setup_key(), "Ana", "a long password"), director_named("Eva")
    events.run("import_archive", VERSIONS[-1] / "archive.json", "--slug", "evas", "--director", "eva")
    import_archive(changed(("tournament", "uuid"), "0" * 32))
    import_archive(SAMPLE, slug="evas-copy")
    assert [sorted(t.slug for t in managed_by(user)) for user in (first, other)] == [["cup"], ["evas", "evas-copy"]]


def test_the_page_and_the_api_import_for_the_director_who_asks(desk, client):
    def send():
        return desk.post("/archives/new/", {"file": SimpleUploadedFile("a.json", SAMPLE)})

    assert [send().url, send().url] == ["/desk/cup/", "/desk/cup-2/"]
    for page in "/desk/cup/", "/desk/cup/log/", "/desk/cup/teams/", "/t/cup/":
        assert desk.get(page, follow=True).status_code == 200
    other = builders.api_as("Eva")
    assert other.post("/api/v1/archives/", SAMPLE, content_type="application/json").status_code == 409
    assert other.post("/api/v1/archives/?slug=b", SAMPLE, content_type="application/json").json() == {"slug": "b"}
    assert [cup.slug for cup in managed_by(director_named("Eva"))] == ["b"]
    client.logout()
    assert client.post("/api/v1/archives/?slug=c", SAMPLE, content_type="application/json").status_code == 401


def test_groups_with_a_playoff_of_two_legs_move_with_their_bracket():
    cup = events.played(3, 4, groups=2, playoff=2, legs=2)
    assert list(map(str, champions_of(moves_alike(cup)))) == list(map(str, champions_of(cup))) != []
    events.import_sheets(copy := events.empty_copy(cup), write_file(cup.pk, "hands.csv"))
    assert events.scores(copy) == events.scores(cup)


def test_a_draft_moves_and_is_published_once_it_has_been_checked():
    cup = events.entered(4, system="swiss", rounds=2)
    draft_round(cup.pk, 1, builders.director())
    copy = moves_alike(cup)
    round, _new = publish_round(copy.pk, 1, builders.director(), even_if_outdated=True)
    assert matches_for_the_log(round) == matches_for_the_log(cup.round_set.get())
