import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from desk.log.facts import Wording
from desk.rounds.match_changes import plan_match
from tests import builders
from tournaments.actors import Actor, ActorKind

CUP = "/api/v1/tournaments/cup/"
PAGE = "/desk/cup/log/"


@pytest.fixture
def cup(db):
    """T1 and T4 meet at table 1, which enters a hand; the desk enters the final score of table 2."""
    cup = builders.tournament(4, pairs_per_team=1)
    one, two = builders.games_of(builders.next_round(cup))
    builders.hand(one, "home", 40, by=Actor(ActorKind.TABLE, 1))
    builders.result(two, 200, 90)
    return cup


def entries(api, query=""):
    return api.get(f"{CUP}log/?{query}").json()["results"]


def test_entries_are_read_in_words(api, cup):
    api.patch(CUP, {"options": {"target": 150, "count": "opponents"}, "ranking": ["buchholz", "points"], "cap": True})
    changed, result, hand, published = entries(api)[:4]
    assert set(changed["text"].splitlines()) == {
        "Settings changed",
        "Games are played to: 200 → 150",
        "The winners score: The pips of all four → The opponents' pips",
        "Count no score above the target: no → yes",
        "Ranking: Points, Match points, Games won, Point difference, Head to head → Buchholz, Points",
    }
    assert (result["who"], result["text"]) == ("Directora", "Final score entered\nScore: 200–90")
    assert (hand["who"], hand["text"]) == ("Table 1", "Hand entered\nA player went out in hand 1, which scored 40–0.")
    assert "T1 – T4" in published["text"]
    assert "Line-up: T1 player 1, T1 player 2" in entries(api, "action=team")[-1]["text"]


@pytest.mark.parametrize(
    ("query", "actions"),
    [
        ("actor=table", ["hand.recorded"]),
        ("actor=table:2", []),
        ("action=result", ["result.entered"]),
        ("action=hand.recorded", ["hand.recorded"]),
        ("round=1", ["result.entered", "hand.recorded", "round.published"]),
        ("table=2", ["result.entered"]),
        ("team={T4}", ["hand.recorded", "team.added"]),
        ("team={T4}&round=1", ["hand.recorded"]),
    ],
)
def test_the_page_and_the_api_filter_alike(api, desk, cup, query, actions):
    query = query.format(**dict(cup.teams.values_list("name", "pk")))
    assert [entry["action"] for entry in entries(api, query)] == actions
    assert [reading.entry.action for reading in desk.get(f"{PAGE}?{query}").context["readings"]] == actions


@pytest.mark.parametrize("query", ["round=x", "round=1.5", "team=" + "9" * 30, "table=0", "actor=%00"])
def test_a_faulty_filter_is_named(api, desk, cup, query):
    answer = api.get(f"{CUP}log/?{query}")
    assert (answer.status_code, list(answer.json())) == (400, [query.partition("=")[0], "code", "detail"])
    assert "errorlist" in desk.get(f"{PAGE}?{query}").text


def test_a_match_that_is_put_off_is_in_the_log_of_both_its_teams(api, cup):
    match = cup.round_set.get().matches.first()
    plan_match(cup.pk, match.pk, {"postponed": True}, builders.director())
    told = {team.pk for team in cup.teams.all() if "Put off: no → yes" in entries(api, f"team={team.pk}")[0]["text"]}
    assert told == {match.home_id, match.away_id}


def test_what_a_later_release_logged_is_still_shown(api, desk, cup):
    after = {"prize_money": [{"in_pesos": 5}], "team": 99, "matches": [7], "note": "<b>"}
    cup.log.create(actor="sponsor:1", action="prize.handed_over", before=3, after=after)
    assert set(entries(api)[0]["text"].splitlines()) >= {
        "Prize handed over",
        "Prize money: In pesos: 5",
        "Team: Team 99",
    }
    assert "&lt;b&gt;" in desk.get(PAGE).text


def test_a_bye_a_side_and_a_time_are_put_into_words():
    wording = Wording(teams={1: "Ases"}, sides={"away": "Duros"})
    facts = {"matches": [[1, None]], "absent": "away", "starts_at": "2030-05-01T18:30:00Z"}
    assert [line.after for line in wording.lines(None, facts)] == ["Ases has a bye", "Duros", "1 May 2030, 18:30"]


def test_the_page_takes_no_more_queries_for_more_entries(desk, cup):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            desk.get(PAGE)
        return len(captured)

    few = queries()
    builders.play_round(cup.round_set.get())
    builders.play_round(builders.next_round(cup))
    assert queries() == few


def test_a_team_that_was_removed_does_not_hand_its_entries_to_the_next(api):
    builders.tournament(1)
    gone = api.post(f"{CUP}teams/", {"name": "Gone"}).json()
    api.delete(f"{CUP}teams/{gone['id']}/")
    new = api.post(f"{CUP}teams/", {"name": "New"}).json()
    assert [entry["action"] for entry in entries(api, f"team={new['id']}")] == ["team.added"]
