"""A match's result in games alone, and an award. A match here has two pairs a side, and so four games."""

import pytest

from common.refusals import Refusal
from desk.log.entries import read_entries
from desk.recounting import count_again
from desk.rounds.match_changes import mark_absent, start_deciding_game
from desk.rounds.publishing import take_back_round
from desk.setup.finishing import still_open
from desk.setup.tournaments import change_settings
from desk.teams.withdrawals import withdraw_team
from files.archive import import_archive, write_archive
from gameplay.awards import award_match, undo_award
from gameplay.match_results import confirm_match_result, enter_match_result, remove_match_result
from gameplay.models import MatchResult
from gameplay.pad.entries import receive
from gameplay.results import clear_result
from scoring.bracket import bracket_of
from scoring.champions import champions_on, is_played_out
from scoring.crosstable import crosstables_of
from scoring.highlights import highlights_on
from scoring.in_play import rounds_in_play
from scoring.scoreboard import scoreboard_of
from tests import builders
from tests.desk.paper.reading import rows_of
from tournaments.actors import Actor, ActorKind

pytestmark = pytest.mark.django_db

LEAGUE = {"pairs_per_team": 2, "match_by": "games", "ranking": ["match_points", "games_won", "points"]}
FIGURES = ("played", "match_points", "games_won", "games_lost", "points", "points_against", "matches_without_points")


def league(teams=2, **settings):
    cup = builders.tournament(teams, **LEAGUE | settings)
    return cup, builders.next_round(cup).matches.exclude(away=None).first()


def enter(match, *games):
    return enter_match_result(match.round.tournament_id, match.pk, games, builders.director())


def figures(cup, team):
    return [builders.table_of(cup)[team.name][name] for name in FIGURES]


def refusal(door, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        door(*arguments, **options)
    return refused.value.code


def sheet(match, *scores):
    for game, score in zip(match.games.all(), scores, strict=False):
        builders.result(game, *score)


def test_a_result_counts_for_games_and_matches_only_and_the_table_says_so(api, client):
    cup, match = league()
    address = f"/api/v1/tournaments/cup/matches/{match.pk}/result/"
    answer = api.put(address, {"games": [3, 1]}, format="json")
    assert answer.data["result"] == {"games": [3, 1], "confirmed": True, "disputed": False}
    assert (figures(cup, match.home), figures(cup, match.away)) == ([1, 2, 3, 1, 0, 0, 1], [1, 0, 1, 3, 0, 0, 1])
    board = scoreboard_of(cup)
    assert (highlights_on(board).best_pairs, highlights_on(board).pollonas) == ([], [])
    assert [each.team for each in champions_on(board)] == [match.home]
    assert [(m.scored, m.conceded, m.result) for m in crosstables_of(cup)[0].rows[0].meetings] == [(3, 1, "won")]
    assert still_open(cup) == count_again(cup.pk).findings == []
    assert "1 match was given in games alone" in client.get("/t/cup/").text
    assert "Result in games alone" in client.get(match.get_absolute_url()).text
    assert api.delete(address).data["result"] is None
    assert figures(cup, match.home) == [0] * 7
    assert set(match.games.values_list("state", flat=True)) == {"waiting"}


def test_what_cannot_be_a_result_is_refused(api):
    cup, match = league()
    address = f"/api/v1/tournaments/cup/matches/{match.pk}/result/"
    for games in [3, 2], [0, 0], [-1, 2], [3], "3-1", None:
        assert api.put(address, {"games": games}, format="json").status_code == 400
    builders.hand(match.games.first(), "home", 30)
    assert refusal(enter, match, 3, 1) == "under_way"
    change_settings(cup.pk, {"match_by": "points"}, builders.director())
    assert refusal(enter, match, 3, 1) == "by_points"
    assert not MatchResult.objects.exists()


def test_a_correction_is_a_new_version_and_the_log_has_both():
    cup, match = league()
    assert [enter(match, 3, 1), enter(match, 3, 1), enter(match, 2, 2)] == [True, False, True]
    assert [(each.games, bool(each.replaced_at)) for each in match.results.all()] == [((3, 1), True), ((2, 2), False)]
    assert read_entries(cup, [cup.log.first()])[0].text == "Result in games corrected\nGames won: 3–1 → 2–2"
    assert figures(cup, match.away)[:4] == [1, 1, 2, 2]


def test_the_full_sheet_is_checked_against_the_result_and_then_replaces_it():
    cup, match = league()
    enter(match, 3, 1)
    sheet(match, (200, 150), (90, 210))
    third, last = match.games.all()[2:]
    assert refusal(builders.result, third, 10, 200) == "differs_from_result"
    assert refusal(enter, match, 4, 0) == "differs_from_sheet"
    assert refusal(builders.result, third, 200, 0, by=Actor(ActorKind.TABLE, third.table)) == "game_over"
    builders.result(third, 200, 100)
    clear_result(third.pk, builders.director())
    assert (figures(cup, match.home), still_open(cup)) == ([1, 2, 3, 1, 0, 0, 1], [])
    builders.result(third, 200, 100)
    builders.hand(last, "home", 120)
    builders.hand(last, "home", 85)
    assert figures(cup, match.home) == [1, 2, 3, 1, 695, 460, 0]
    assert not MatchResult.objects.current().exists()
    assert (enter(match, 3, 1), refusal(enter, match, 2, 2)) == (False, "differs_from_sheet")


def test_a_sheet_of_fewer_games_gives_its_points_once_it_reaches_the_result():
    cup, match = league()
    enter(match, 2, 1)
    sheet(match, (200, 150), (90, 210), (200, 0))
    assert figures(cup, match.home) == [1, 2, 2, 1, 490, 360, 0]


def test_all_that_waits_for_a_match_takes_it_as_played():
    cup, match = league(4)
    by = builders.director()
    for each in match.round.matches.all():
        enter(each, 3, 1)
    assert refusal(take_back_round, cup.pk, 1, by) == "has_results"
    assert refusal(mark_absent, cup.pk, match.pk, "home", by) == "settled"
    assert refusal(change_settings, cup.pk, {"match_by": "points"}, by) == "results_in_games"
    builders.next_round(cup), builders.next_round(cup)
    change_settings(cup.pk, {"options": {"target": 150}, "stop_when_decided": True}, by)
    assert rounds_in_play([cup])[cup.pk] == scoreboard_of(cup).current_round.number == 2
    withdraw_team(cup.pk, match.home_id, by)
    assert figures(cup, match.home)[:4] == [1, 2, 3, 1]
    assert count_again(cup.pk).findings == []


def test_a_result_that_comes_after_a_withdrawal_takes_the_place_of_its_walkovers():
    cup, match = league()
    withdraw_team(cup.pk, match.home_id, builders.director())
    enter(match, 3, 1)
    assert figures(cup, match.away) == [1, 0, 1, 3, 0, 0, 1]
    remove_match_result(cup.pk, match.pk, builders.director())
    assert figures(cup, match.away) == [1, 2, 4, 0, 800, 0, 0]


def test_an_average_bye_takes_its_points_only_from_the_matches_that_have_them():
    cup = builders.tournament(3, **LEAGUE, bye="average")
    first, second, third = (builders.next_round(cup).matches.exclude(away=None).get() for _round in range(3))
    team = next(team for team in first.teams if team in second.teams)
    sheet(first, *[(200, 100) if team == first.home else (100, 200)] * 4)
    enter(second, 2, 2), enter(third, 2, 2)
    assert figures(cup, team) == [3, 2 + 1 + 2, 4 + 2 + 3, 2 + 1, 800 + 800, 400 + 400, 1]


def test_a_knockout_that_is_level_in_games_is_not_decided_by_the_points_of_one_leg():
    cup, first = league(system="knockout", legs=2)
    sheet(first, (200, 0), (200, 0), (190, 200), (190, 200))
    second = builders.next_round(cup).matches.get()
    enter(second, 2, 2)
    assert bracket_of(cup).ties[0].needs_deciding_game
    builders.result(start_deciding_game(cup.pk, second.pk, builders.director())[0], 200, 50)
    assert bracket_of(cup).ties[0].winner == second.home


def test_the_home_captain_reports_and_it_counts_once_the_visitors_confirm(client):
    cup, match = league(system="double_round_robin")
    home, away = (f"/api/v1/team-links/{team.link_key}/matches/{match.pk}/result/" for team in match.teams)

    def send(method, address, **body):
        return getattr(client, method)(address, body, content_type="application/json").status_code

    assert [send("put", away, games=[0, 4]), send("put", home, games=[4, 0])] == [403, 200]
    assert figures(cup, match.home)[0] == 0
    assert still_open(cup)[0] == f"Round 1: the result of {match} awaits confirmation."
    assert [send("post", home + "confirm/"), send("post", away + "dispute/", reason="It was 3-1")] == [403, 200]
    assert "It was 3-1" in client.get(f"/team/{match.home.link_key}/").text
    assert send("put", home, games=[3, 1]) == 200
    assert [send("post", away + "confirm/", games=games) for games in ([4, 0], [3, 1])] == [409, 200]
    assert [send("put", home, games=[4, 0]), send("delete", home), send("post", away + "dispute/")] == [409] * 3
    assert figures(cup, match.home) == [1, 2, 3, 1, 0, 0, 1]
    scores = [[200, 10], [200, 20], [200, 30], [40, 200]]
    games = [{"id": game.pk, "score": score} for game, score in zip(match.games.all(), scores, strict=True)]
    assert send("patch", home.removesuffix("result/"), games=games) == 200
    assert figures(cup, match.home)[-1] == 1
    for game in games:
        send("post", f"/api/v1/team-links/{match.away.link_key}/games/{game['id']}/confirm/")
    assert figures(cup, match.home) == [1, 2, 3, 1, 640, 260, 0]


def test_a_swiss_is_not_paired_from_a_result_that_awaits_confirmation():
    cup, match = league(4, system="swiss", rounds=2)
    match.round.matches.update(venue="Bar Sol")
    enter(match.round.matches.last(), 3, 1)
    enter_match_result(cup.pk, match.pk, (3, 1), Actor(ActorKind.TEAM, match.home.number))
    assert refusal(builders.next_round, cup) == "unfinished"
    enter(match, 3, 1)
    assert builders.next_round(cup).number == 2


def test_a_round_is_saved_whole_or_not_at_all(desk):
    _cup, one = league(4)
    other = one.round.matches.last()

    def send(*typed):
        names = [f"games_{match.pk}_{side}" for match in (one, other) for side in ("home", "away")]
        return desk.post("/desk/cup/rounds/1/results/", dict(zip(names, typed, strict=True)), follow=True)

    assert "more games than the match has" in send("3", "1", "4", "1").text
    assert "Type the games of both sides" in send("3", "1", "4", "").text
    assert not MatchResult.objects.exists()
    assert "though a match has 4 games" in send("3", "1", "2", "1").text
    send("3", "1", "", "")
    assert [(result.match, result.games) for result in MatchResult.objects.current()] == [(one, (3, 1))]


def test_an_award_counts_as_a_walkover_keeps_the_sheet_and_can_be_undone(api, client):
    cup, match = league()
    address, by = f"/api/v1/tournaments/cup/matches/{match.pk}/award/", builders.director()
    assert refusal(award_match, cup.pk, match.pk, "away", by, "No licence") == "unplayed"
    sheet(match, (200, 0), (200, 100), (200, 100), (100, 200))
    assert api.put(address, {"winner": "away", "reason": " "}, format="json").status_code == 400
    answer = api.put(address, {"winner": "away", "reason": "No licence"}, format="json").data
    assert (answer["award"], answer["games"][0]["score"]) == ({"winner": "away", "reason": "No licence"}, [200, 0])
    assert (figures(cup, match.home), figures(cup, match.away)) == ([1, 0, 0, 4, 0, 800, 0], [1, 2, 4, 0, 800, 0, 0])
    assert highlights_on(scoreboard_of(cup)).pollonas == []
    assert f"was awarded to {match.away}" in client.get("/t/cup/").text
    assert "No licence" in client.get(match.get_absolute_url()).text
    assert api.delete(address).data["award"] is None
    assert figures(cup, match.home) == [1, 2, 3, 1, 700, 400, 0]


def test_an_abandoned_match_that_is_awarded_needs_no_more_games():
    cup, match = league(match_by="points")
    sheet(match, (200, 100))
    award_match(cup.pk, match.pk, "away", builders.director(), "Walked out")
    assert (still_open(cup), figures(cup, match.away)[:2]) == ([], [1, 2])
    undo_award(cup.pk, match.pk, builders.director())
    assert still_open(cup) == ["Round 1: 3 games have not begun."]


def test_an_archive_carries_results_and_awards_and_refuses_an_impossible_one():
    cup, match = league(4)
    enter(match, 3, 1), enter(other := match.round.matches.last(), 4, 0)
    award_match(cup.pk, other.pk, "away", builders.director(), "No licence")
    text = write_archive(cup.pk)
    copy = import_archive(text.encode(), slug="copy")
    assert write_archive(copy.pk) == text.replace('"slug":"cup"', '"slug":"copy"', 1)
    assert builders.table_of(copy)[match.home.name]["games_won"] == 3
    assert (
        refusal(import_archive, text.replace('"home_games":3', '"home_games":9').encode(), slug="x") == "faulty_archive"
    )


def test_what_a_pad_still_sends_is_kept_for_the_desk():
    cup, match = league()
    game = match.games.first()
    enter(match, 3, 1)
    entry = {"key": "k", "kind": "hand", "game": str(game.uuid), "number": 1, "end": "domino", "winner": "home"}
    entry["points"] = 30
    assert receive(cup.table_set.get(number=game.table), entry, Actor(ActorKind.TABLE, game.table)) == "kept"
    assert (cup.alerts.get().cause, game.hands.count()) == ("game_over", 0)


def test_a_sheet_replaces_the_result_of_a_match_that_ends_once_it_is_decided():
    cup, match = league(stop_when_decided=True)
    enter(match, 3, 0)
    sheet(match, *[(200, 100)] * 3)
    assert not MatchResult.objects.current().exists()
    assert (figures(cup, match.home), count_again(cup.pk).findings) == ([1, 2, 3, 0, 600, 300, 0], [])


def test_individuals_share_a_result_and_cannot_be_awarded_a_match():
    cup = builders.individual_event(4, rounds=1, rotations=3, match_by="games")
    enter(match := builders.next_round(cup).matches.get(), 2, 1)
    assert [builders.table_of(cup)[player.name]["games_won"] for player in match.teams] == [2, 2, 1, 1]
    assert refusal(award_match, cup.pk, match.pk, "away", builders.director(), "Talking") == "individual_event"


def test_an_award_is_not_said_to_count_once_its_match_is_annulled(client):
    cup, match = league()
    enter(match, 3, 1)
    award_match(cup.pk, match.pk, "away", builders.director(), "A player with no licence")
    assert "counts as a walkover" in client.get("/t/cup/").text
    withdraw_team(cup.pk, match.home_id, builders.director(), annul=True)
    assert "counts as a walkover" not in client.get("/t/cup/").text


def test_points_that_nobody_gave_are_no_nought_on_a_teams_page_or_the_printed_crosstable(desk):
    _cup, match = league(ranking=["points", "match_points"])
    enter(match, 3, 1)
    page = desk.get(f"/t/cup/teams/{match.home_id}/").text
    assert "<small>Points</small> <b>–</b>" in page
    assert "<small>0</small>" not in page
    assert [row[-1] for row in rows_of(desk.get("/desk/cup/hall/crosstable/").text)] == ["–", "–"]


def test_nobody_is_champion_by_a_captains_result_until_whoever_must_confirm_it_has():
    cup, match = league(confirmation="desk")
    home, away = (Actor(ActorKind.TEAM, team.number) for team in match.teams)
    enter_match_result(cup.pk, match.pk, (3, 1), home)
    assert refusal(confirm_match_result, cup.pk, match.pk, away) == "not_yours"
    assert (is_played_out(cup), champions_on(scoreboard_of(cup))) == (False, [])
    confirm_match_result(cup.pk, match.pk, builders.director())
    assert [each.team for each in champions_on(scoreboard_of(cup))] == [match.home]
