import re
from datetime import UTC, datetime

import pytest

from desk.teams.entering import add_team
from gameplay.confirmation import dispute_game
from tests import builders
from tests.gameplay.hall import TABLE, won_by_home
from tests.scoring.events import four_pairs, ids_of, play
from tests.scoring.reading import html_of, text_of, words
from tournaments.models import Match, Round
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db
API = "/api/v1/tournaments/cup/"


@pytest.mark.parametrize(
    ("sought", "found"),
    [
        ("nunez", ["José Núñez"]),
        ("NÚÑEZ  jose", ["José Núñez"]),
        ("lukasz", ["Łukasz Żak"]),
        ("pena", ["Peña <b>"]),
        ("<b>", ["Peña <b>"]),
        ("", ["Peña <b>"]),
        ("nobody", []),
    ],
)
def test_a_name_is_found_with_accents_or_without(client, sought, found):
    players = [PlayerEntry("José Núñez"), PlayerEntry("Łukasz Żak")]
    add_team(builders.tournament(0).pk, TeamEntry("Peña <b>", players), builders.director())
    page = client.get("/t/cup/find/", {"q": sought}).text
    assert [words(name) for name in re.findall(r'data-player="\d*"><a [^>]*><b>(.*?)</b>', page)] == found
    assert [(row["player"] or row["team"])["name"] for row in client.get(f"{API}find/", {"q": sought}).json()] == found


def test_an_away_pair_is_sent_one_table_up_when_its_game_ends(client):
    game = builders.first_game()
    page = f"/t/cup/teams/{game.match.away_id}/"
    builders.hand(game, "away", 30)
    assert (
        "Round 1, against T1 Table 1 T2 player 1 T2 player 2 against T1 player 1 T1 player 2"
        " Under way 30–0 Then tables 2, 3"
    ) in text_of(client, page)
    builders.result(game, 10, 200)
    assert (
        "Table 2 T2 player 1 T2 player 2 against T1 player 3 T1 player 4 Wait: the game before is not over Then table 3"
        in text_of(client, page)
    )
    assert "Stays at this table" in text_of(client, f"/t/cup/teams/{game.match.home_id}/")
    seats = client.get(f"{API}teams/{game.match.away_id}/next/").json()["match"]["seats"]
    assert [(seat["pair"], seat["table"], seat["later_tables"]) for seat in seats] == [
        (1, 2, [3]),
        (2, 2, [3, 1]),
        (3, 3, [1, 2]),
    ]


def test_a_time_is_the_tournaments_own(client):
    game = builders.first_game(time_zone="America/Santo_Domingo")
    Round.objects.update(starts_at=datetime(2027, 3, 7, 1, 30, tzinfo=UTC))
    Match.objects.update(venue="Club Naco")
    for page in "rounds/1/", f"matches/{game.match_id}/", f"teams/{game.match.home_id}/":
        assert "Sat, March 6, 21:30 Club Naco" in text_of(client, f"/t/cup/{page}")
    Match.objects.update(sitting=2, postponed=True)
    assert "Put off Club Naco Sitting 2" in text_of(client, "/t/cup/rounds/1/")


def test_a_match_that_was_put_off_waits_until_its_new_date(client):
    cup = builders.tournament(2, system="double_round_robin", pairs_per_team=1)
    first, second = builders.next_round(cup), builders.next_round(cup)

    def next_round():
        return client.get(f"{API}teams/{ids_of(cup)[0]}/next/").json()["match"]["round"]

    assert next_round() == 1
    first.matches.update(postponed=True)
    assert next_round() == 2
    assert client.get("/t/cup/rounds/").url == "/t/cup/rounds/2/"
    second.matches.update(starts_at=datetime(2027, 3, 9, tzinfo=UTC))
    first.matches.update(starts_at=datetime(2027, 3, 8, tzinfo=UTC))
    assert next_round() == 1


def test_between_rounds_a_team_sees_its_rank_its_neighbours_and_its_results(client):
    second = ids_of(four_pairs())[1]
    text = text_of(client, f"/t/cup/teams/{second}/")
    assert "No game to play now" in text
    assert "Rank 3 / 4 Points 350 Won, drawn, lost 0·0·2 Why below T3? 350 Why above T4? 50" in text
    assert "Round 1 T1 190–200 Lost Round 2 T3 160–180 Lost" in text
    assert client.get(f"{API}teams/{second}/next/").json() == {"match": None}


def test_a_team_with_a_bye_is_told_so(client):
    round = builders.next_round(builders.tournament(3, pairs_per_team=1))
    assert "Round 1: a bye, with no game to play." in text_of(
        client, f"/t/cup/teams/{round.matches.get(away=None).home_id}/"
    )


def test_a_shared_link_has_a_title_and_a_picture(client):
    cup = builders.tournament(2, pairs_per_team=1, name='Copa "Ñ"', venue="Ponce")
    play(cup, (1, 2))
    page = html_of(client, f"/t/cup/teams/{ids_of(cup)[1]}/")
    assert '<meta property="og:title" content="T2 · Copa &quot;Ñ&quot;">' in page
    assert 'property="og:description" content="Ponce. Live standings' in page
    assert re.search(r'og:image" content="http://testserver/static/\w+/scoring/preview.png"', page)


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({}, ["It is a round robin", "It has 3 rounds.", "A match is 9 games.", "by walkover, 200 to 0."]),
        (
            {"system": "swiss", "rounds": 2, "playoff": 2, "time_limit": 45, "confirmation": "desk"},
            ["It is a Swiss", "It has 2 rounds.", "best 2 teams", "45 minutes", "the desk has confirmed"],
        ),
        ({"system": "knockout", "legs": 2, "third_place": True}, ["It is a knockout", "two matches", "third place"]),
    ],
)
def test_the_rules_page_tells_the_format(client, settings, told):
    builders.tournament(4, **settings)
    text = text_of(client, "/t/cup/rules/")
    assert [sentence for sentence in told if sentence not in text] == []


@pytest.mark.parametrize(
    ("teams", "settings", "told"),
    [(4, {}, False), (5, {}, True), (6, {"groups": 2}, True), (6, {"system": "swiss", "rounds": 3}, False)],
)
def test_the_rules_page_explains_byes_only_where_there_are_any(client, teams, settings, told):
    builders.tournament(teams, pairs_per_team=1, **settings)
    assert ("A bye gives" in text_of(client, "/t/cup/rules/")) == told


def test_a_disputed_game_is_not_said_to_await_confirmation(client):
    game = won_by_home(confirmation="opponents")
    assert "210–0 to confirm" in text_of(client, "/t/cup/rounds/1/").replace(" –", "–")
    dispute_game(game.pk, TABLE)
    text = text_of(client, "/t/cup/rounds/1/")
    assert ("disputed" in text, "confirm" in text) == (True, False)
