"""A tournament follows onto a second installation, a real one on loopback."""

import gzip
import json
import os
from random import Random

import pytest
from django.core.cache import cache
from django.db import connection, transaction

from desk.erasure.erasing import erase_player
from desk.rounds.publishing import draft_round, take_back_round
from desk.setup.finishing import finish_tournament
from desk.setup.tournaments import change_settings
from desk.teams.players import change_player
from gameplay.models import Hand
from gameplay.online.models import OnlineTable, Seat
from publishing.mirror.setting_up import remove_mirror
from publishing.models import Mirror
from tests import builders
from tests.publishing.mirror.far_end import CutLine, catch_up, public_addresses, try_once
from tests.publishing.mirror.happenings import Happenings
from tests.site_map import blanks_of_a_full_tournament
from tournaments.models import ApiToken, Invitation, Player, Tournament
from tournaments.team_entries import PlayerEntry

pytestmark = pytest.mark.trial

# For a long search: MIRROR_SEEDS=60 python3 run.py test tests/publishing/mirror/test_following.py
SEEDS = int(os.environ.get("MIRROR_SEEDS", 3))
STEPS = 30
SHAPES = [
    {"teams": 5, "pairs_per_team": 2, "system": "swiss", "rounds": 4, "match_by": "games", "stop_when_decided": True},
    {"players": 9, "clubs": ["Norte", "Sur"]},
    {"teams": 4, "pairs_per_team": 1, "playoff": 2},
]


def assert_alike(far_end, cup, chance, each=1):
    addresses = list(public_addresses(cup, chance, each))
    assert not (differences := "\n".join(far_end.differences(cup, addresses))), differences
    assert len(addresses) > 25


def last_push(line):
    return json.loads(gzip.decompress(line.calls[-1][3]))


@pytest.mark.any_database
@pytest.mark.parametrize("seed", range(SEEDS))
def test_public_answers_are_equal_but_for_ids_after_random_events_with_cuts(far_end, line, seed):
    chance, shape = Random(seed), SHAPES[seed % len(SHAPES)]
    build = builders.individual_event if "players" in shape else builders.tournament
    cup = build(**shape, slug=f"random-{seed}", seed=seed, time_limit=40)
    far_end.start(cup)
    builders.next_round(cup)
    happenings, addresses, backup = Happenings(cup, chance), {}, None
    backup_at, restore_at = sorted(chance.sample(range(STEPS), 2))
    for step in range(STEPS):
        if step == backup_at:
            backup = transaction.savepoint()
        elif step == restore_at:
            transaction.savepoint_rollback(backup)
            cache.clear()
        while not happenings.next():
            pass
        if chance.random() < 0.7:
            line.mishap = chance.choice([None] * 4 + [*CutLine.MISHAPS])
            assert try_once(cup).fault in ("", "unreachable"), Mirror.objects.get().detail
            # So that the mirror has a scoreboard, which must follow.
            far_end.get(f"/api/v1/tournaments/{cup.slug}/standings/")
        if chance.random() < 0.2:
            line.let_the_late_arrive()
        for name, row_id in far_end.row_ids(cup).items():
            assert not name.startswith(("team/", "game/")) or addresses.setdefault(name, row_id) == row_id
    line.mishap = None
    catch_up(cup)

    assert set(line.let_the_late_arrive()) <= {409}
    assert_alike(far_end, cup, chance, each=2 if SEEDS > 3 else 1)


def test_a_full_tournament_is_alike_and_no_secret_reaches_the_mirrors_database(far_end, line):
    blanks = blanks_of_a_full_tournament()
    cup, by = Tournament.objects.get(slug="cup"), builders.director()
    Mirror.objects.all().delete()
    change_player(cup.pk, blanks["team_id"], blanks["player_id"], PlayerEntry("Eulalia Borrada", "LIC-4471"), by)
    cup.round_set.drafts().get().matches.update(venue="Hall of the draft")
    under_way = OnlineTable.objects.get(game=blanks["where"]["/hands/[<{]"]["game_id"])
    secrets = [
        *cup.table_set.values_list("code", flat=True),
        *cup.teams.values_list("link_key", flat=True),
        *(value for entry in cup.sign_ups.values_list("key", "contact") for value in entry),
        *Seat.objects.values_list("key", flat=True),
        *Invitation.objects.values_list("digest", flat=True),
        *ApiToken.objects.values_list("digest", flat=True),
        *Hand.objects.exclude(key="").values_list("key", flat=True),
        *cup.roles.values_list("user__username", flat=True),
        *(under_way.key, under_way.seed, "LIC-4471", "Hall of the draft"),
        # The mirror logs its own making.
        *set(cup.log.exclude(action="tournament.created").values_list("action", flat=True)),
        # An alert, the reasons of a correction, a penalty and a suspension, and who entered a hand.
        *("It was 54", "A slip", "A false pass", "Insults", "table:"),
    ]
    far_end.start(cup)
    catch_up(cup)

    def on_the_mirror():
        return b"".join(path.read_bytes() for path in far_end.database.parent.glob(f"{far_end.database.name}*"))

    sent, stored = b"".join(gzip.decompress(call[3]) for call in line.calls[1:] if call[3]), on_the_mirror()
    assert [secret for secret in secrets if secret.encode() in stored + sent] == []
    assert b"Eulalia Borrada" in stored
    assert Mirror.objects.get().key.encode() not in stored
    assert far_end.query("SELECT count(*) FROM tournaments_round WHERE published_at IS NULL") == [(0,)]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            assert far_end.token not in repr(cursor.fetchall())

    erase_player(cup.pk, blanks["player_id"], by)
    catch_up(cup)
    assert b"Eulalia" not in on_the_mirror()
    # The game's page offers to watch a hand under way, which is not sent.
    under_way.delete()
    assert_alike(far_end, cup, Random(1), each=3)


def test_a_hand_sends_only_its_game_and_a_lost_answer_costs_no_list(far_end, line):
    cup = builders.tournament(slug="little")
    game = builders.games_of(builders.next_round(cup))[0]
    far_end.start(cup)
    catch_up(cup)
    builders.hand(game, "home", 30)
    line.mishap = "answer lost"

    assert try_once(cup).fault == "unreachable"
    assert (list(last_push(line)["put"]), last_push(line)["drop"]) == ([f"game/{game.uuid}"], [])
    catch_up(cup)
    assert list(json.loads(line.answers[-2])["pieces"]) == [f"game/{game.uuid}"]
    assert last_push(line)["put"] == {}


def test_addresses_outlast_a_round_taken_back_a_restore_and_a_private_spell(far_end, line):
    cup, by = builders.tournament(slug="lasting", pairs_per_team=1), builders.director()
    before_the_mirror = transaction.savepoint()
    builders.play_round(builders.next_round(cup))
    game = builders.games_of(builders.next_round(cup))[0]
    draft_round(cup.pk, 3, by)
    far_end.start(cup)

    assert try_once(cup).more
    assert "Some rounds have not arrived yet." in far_end.get("/t/lasting/").data.decode()
    catch_up(cup)
    ids = far_end.row_ids(cup)
    page, backup = f"/t/lasting/games/{ids[f'game/{game.uuid}']}/", transaction.savepoint()

    def status_after_catching_up():
        catch_up(cup)
        return far_end.get(page).status

    cup.round_set.drafts().delete()
    take_back_round(cup.pk, 2, by)
    assert status_after_catching_up() == 404
    transaction.savepoint_rollback(backup)
    assert status_after_catching_up() == 200
    change_settings(cup.pk, {"public": False}, by)
    assert (status_after_catching_up(), far_end.get("/t/lasting/").status, far_end.row_ids(cup)) == (404, 404, {})
    change_settings(cup.pk, {"public": True, "slug": "renamed"}, by)
    assert status_after_catching_up() == 302
    assert far_end.get(page).headers["Location"] == page.replace("lasting", "renamed")

    # A backup that knows nothing of the mirror takes it over with a token.
    transaction.savepoint_rollback(before_the_mirror)
    change_settings(cup.pk, {"slug": "renamed"}, by)
    finish_tournament(cup.pk, by, anyway=True)
    far_end.start(cup)
    catch_up(cup)
    assert far_end.row_ids(cup).items() <= ids.items()
    assert len(far_end.row_ids(cup)) == 1 + 4 + Player.objects.count()

    remove_mirror(cup, by)
    assert (far_end.get("/t/renamed/").status, Mirror.objects.count(), cup.pieces.count()) == (404, 0, 0)
