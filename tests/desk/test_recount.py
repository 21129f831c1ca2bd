"""The recount, on tournaments that have been damaged behind the doors' backs."""

import io

import pytest
from django.core.management import CommandError, call_command

from desk.rounds.publishing import draft_round
from gameplay.models import Game, Hand
from tests import builders
from tournaments.models import Match, Round, Table, Tournament

pytestmark = pytest.mark.django_db


def recount(*flags):
    """What it printed, and its complaint if it had one."""
    printed = io.StringIO()
    try:
        call_command("recount", "cup", *flags, stdout=printed)
    except CommandError as error:
        return printed.getvalue().splitlines(), str(error)
    return printed.getvalue().splitlines(), None


@pytest.fixture
def cup():
    """The home team has won by 210 to 40 at table 1, and nothing else has been played."""
    made = builders.tournament(4, pairs_per_team=1)
    game = Game.objects.get(match__round=builders.next_round(made), table=1)
    builders.next_round(made)
    for winner, points in ("home", 100), ("away", 40), ("home", 110):
        builders.hand(game, winner, points)
    return made


def played():
    return Game.objects.filter(match__round__number=1, table=1)


def test_a_sound_tournament_agrees_and_is_left_alone(cup):
    draft_round(cup.pk, 3, builders.director())
    revision = Tournament.objects.get().revision

    assert recount() == recount("--mend") == (["All agrees. Rounds: 2; games: 4; hands: 3."], None)
    assert Tournament.objects.get().revision == revision


def test_a_wrong_total_is_named_with_its_effect_and_mended_even_after_the_end(cup, api):
    home = played().get().match.home.name
    played().update(home_points=201)
    Hand.objects.filter(number=2).update(away_points=4)
    Tournament.objects.update(finished_at=cup.created_at)

    lines, complaint = recount()
    assert lines[:3] == [
        "Round 1, table 1, hand 2: away_points is 4, and the recount gives 40.",
        "Round 1, table 1: home_points is 201, and the recount gives 210.",
        f"Standings, {home}: points is 201, and the recount gives 210.",
    ]
    assert "--mend" in complaint
    assert played().get().score == (201, 40)

    lines, complaint = recount("--mend")
    assert (lines[-2], complaint) == ("The totals have been mended.", None)
    assert builders.table_of(cup)[home]["points"] == 210
    assert Hand.objects.get(number=2).away_points == 40
    assert "Totals mended by a recount" in api.get("/api/v1/tournaments/cup/log/").content.decode()


@pytest.mark.parametrize(("stop", "stored", "right"), [(True, "waiting", "unneeded"), (False, "unneeded", "waiting")])
def test_whether_a_game_is_needed_is_counted_again_too(stop, stored, right):
    cup = builders.tournament(2, pairs_per_team=1, rotations=3, match_by="games", stop_when_decided=stop)
    *won, last = builders.games_of(builders.next_round(cup))
    for game in won:
        builders.result(game, 200, 100)
    assert recount()[1] is None
    Game.objects.filter(pk=last.pk).update(state=stored)

    assert recount()[0][0] == f"Round 1, table 1, rotation 3: state is {stored}, and the recount gives {right}."
    assert recount("--mend")[1] is None
    assert Game.objects.get(pk=last.pk).state == right


def second_round():
    return Match.objects.filter(round__number=2)


DAMAGE = {
    "number 0, and should number 1": lambda: second_round().first().games.all().delete(),
    "number 1, and should number 0": lambda: Round.objects.filter(number=2).update(published_at=None),
    "was paired, and is in no match": lambda: second_round().first().delete(),
    "is in more than one match": lambda: second_round().filter(number=2).update(away=second_round().first().home),
    "Table 1 has two games at once": lambda: Game.objects.filter(match__round__number=2).update(table=1),
    "not seated as the rotation has it": lambda: played().update(away_pair=2),
    "no table 2": lambda: Table.objects.filter(number=2).delete(),
    "Round 1 is not published": lambda: Round.objects.filter(number=1).delete(),
    "must count from 1": lambda: Hand.objects.filter(number=2).delete(),
    "Round 1, table 1: ": lambda: Hand.objects.filter(number=2).update(entry={"end": "domino"}),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_damage_to_what_was_entered_is_named_and_never_papered_over(cup, words):
    DAMAGE[words]()
    scores = list(Game.objects.values_list("home_points", "away_points"))

    lines, complaint = recount("--mend")
    assert any(words in line for line in lines), lines
    assert "cannot mend" in complaint
    assert list(Game.objects.values_list("home_points", "away_points")) == scores
