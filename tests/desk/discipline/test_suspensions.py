"""Two clubs of two pairs meet three times. Norte lists Ana, Bea, Cruz and Dora, with Eva in reserve."""

import json

import pytest

from common.refusals import Refusal
from desk.discipline.suspensions import lift_suspension, suspend
from desk.erasure.erasing import erase_player
from desk.rounds.match_changes import mark_absent
from desk.teams.entering import add_team, change_team
from desk.teams.players import Step, substitute
from files.archive import import_archive, write_archive
from gameplay.lineups import give_lineup
from gameplay.models import Game
from gameplay.results import clear_result
from gameplay.seating import add_deciding_game
from tests import builders
from tests.builders import director, games_of, next_round, play_round, result
from tests.desk.events import DESK, call
from tests.files.events import import_sheets
from tests.forms.reading import form_with
from tournaments.choices import Absent
from tournaments.models import Suspension
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db

NAMES = ["Ana Gil", "Bea Paz", "Cruz Rey", "Dora Sol", "Eva Luna"]
WHOLE, WITHOUT_ANA, WITH_EVA = "Ana Bea Cruz Dora", "— Bea Cruz Dora", "Eva Bea Cruz Dora"


class Club:
    def __init__(self, **settings):
        settings = {"pairs_per_team": 2, "system": "swiss", "rounds": 3, "match_by": "games"} | settings
        self.cup = builders.tournament(0, **settings)
        self.team = add_team(self.cup.pk, TeamEntry("Norte", [*map(PlayerEntry, NAMES)]), director())
        self.other = add_team(self.cup.pk, builders.team_entry("Sur", 4), director())
        self.ids = {player.name.split()[0]: player.pk for player in self.team.lineup}

    def pair(self):
        """Publishes the next round, with Norte at home at its own venue."""
        number = self.cup.round_set.count() + 1
        pairing = builders.Pairing(self.team.pk, self.other.pk)
        round = builders.publish_round(self.cup.pk, number, director(), [pairing])[0]
        round.matches.update(venue="Bar Norte")
        return round

    def suspend(self, name="Ana", first=None, last=None, reason="Insults"):
        terms = {"reason": reason, "from_round": first, "to_round": last}
        return suspend(self.cup.pk, self.team.pk, self.ids[name], director(), **terms)

    def lift(self, suspension):
        lift_suspension(self.cup.pk, suspension.pk, director())

    def lineup(self, names):
        return [self.ids.get(name) for name in names.split()]

    def seated(self, number, rotation=1):
        games = Game.objects.filter(match__round__tournament=self.cup, match__round__number=number, rotation=rotation)
        players = [player for game in games.order_by("home_pair") for player in game.seats[0::2]]
        return " ".join(player.name.split()[0] if player else "—" for player in players)


@pytest.fixture
def club():
    return Club()


def code_of(door, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        door(*arguments, **options)
    return refused.value.code


def test_the_seat_is_empty_in_rounds_published_before_and_after_and_no_longer(club):
    first = club.pair()
    club.suspend(first=1, last=2)
    assert [club.seated(1), club.seated(1, rotation=2)] == [WITHOUT_ANA] * 2
    assert add_deciding_game(first.matches.get(), director())[0].seat_0 is None
    play_round(first)
    play_round(club.pair())
    club.pair()
    assert [club.seated(number) for number in (2, 3)] == [WITHOUT_ANA, WHOLE]


def test_it_begins_with_the_teams_next_round_and_lifting_gives_the_seat_back(club):
    play_round(club.pair())
    club.pair()
    suspension = club.suspend()
    assert (suspension.from_round, suspension.to_round, club.seated(1), club.seated(2)) == (2, 2, WHOLE, WITHOUT_ANA)
    club.lift(suspension)
    club.lift(suspension)
    assert club.seated(2) == WHOLE
    facts = {"player": 1, "from_round": 2, "to_round": 2}
    assert list(club.cup.log.values_list("action", "before", "after", "reason")[:2]) == [
        ("suspension.lifted", facts, None, ""),
        ("player.suspended", None, facts, "Insults"),
    ]


def test_a_line_up_given_earlier_loses_only_that_player_who_returns_unless_replaced(club):
    match = club.pair().matches.get()
    give_lineup(match, club.team.pk, club.lineup("Dora Eva Cruz Ana"), director())
    suspension = club.suspend()
    assert club.seated(1) == "Dora Eva Cruz —"
    club.lift(suspension)
    assert club.seated(1, rotation=2) == "Dora Eva Cruz Ana"
    suspension = club.suspend()
    give_lineup(match, club.team.pk, club.lineup("Dora Eva Cruz Bea"), director())
    club.lift(suspension)
    assert club.seated(1) == "Dora Eva Cruz Bea"


def test_a_walkover_goes_to_no_suspended_player(club):
    mark_absent(club.cup.pk, club.pair().matches.get().pk, Absent.AWAY, director(), "")
    suspension = club.suspend(first=1)
    assert club.seated(1) == WITHOUT_ANA
    club.lift(suspension)
    assert club.seated(1) == WHOLE


def test_a_game_already_played_keeps_the_player_until_it_opens_again_and_the_desk_is_told(club, desk):
    round = club.pair()
    give_lineup(round.matches.get(), club.team.pk, club.lineup(WHOLE), director())
    result(game := games_of(round)[0], 200, 90)
    club.suspend(first=1)
    assert (club.seated(1), club.seated(1, rotation=2)) == (WHOLE, WITHOUT_ANA)
    assert "Ana Gil has already played in round 1." in desk.get(f"{DESK}rounds/1/").text
    clear_result(game.pk, director())
    assert club.seated(1) == WITHOUT_ANA
    assert "Norte has an empty seat in round 1." in desk.get(f"{DESK}rounds/1/").text


def test_the_desk_is_told_of_a_result_in_games_that_a_suspension_covers_until_the_match_is_awarded(club, api):
    match, suspensions = f"matches/{club.pair().matches.get().pk}/", f"teams/{club.team.pk}/suspensions/"
    call(api, "put", f"{match}result/", {"games": [3, 1]})
    club.suspend(first=1)
    assert call(api, "get", suspensions)[0]["warnings"] == [
        "Round 1 has a result in games alone, which does not say whether Ana Gil played."
    ]
    call(api, "put", f"{match}award/", {"winner": "away", "reason": "She played"})
    assert call(api, "get", suspensions)[0]["warnings"] == []


def test_a_match_with_a_result_in_games_keeps_who_played_it_for_its_sheet(club, api):
    call(api, "put", f"matches/{club.pair().matches.get().pk}/result/", {"games": [3, 1]})
    club.pair()
    suspension = club.suspend(first=1)
    assert club.seated(1) == WITHOUT_ANA
    club.lift(suspension)
    substitute(club.cup.pk, club.team.pk, club.ids["Ana"], club.ids["Eva"], director())
    assert (club.seated(1), club.seated(2)) == (WHOLE, WITH_EVA)
    substitute(club.cup.pk, club.team.pk, club.ids["Bea"], "Flor Mar", director(), Step(1, 2))
    assert (club.seated(1), club.seated(1, rotation=2)) == (WHOLE, "Ana Flor Cruz Dora")
    change_team(club.cup.pk, club.team.pk, TeamEntry(players=[*map(PlayerEntry, NAMES[1:])]), director())
    assert (club.seated(1), club.seated(2)) == (WHOLE, "Bea Cruz Dora Eva")


def test_every_call_that_names_players_refuses_one_who_is_suspended(club):
    api, match = builders.api_as(builders.DIRECTOR), club.pair().matches.get()
    club.suspend("Eva")
    game, players, team = match.games.first(), club.lineup(WITH_EVA), f"/api/v1/tournaments/cup/teams/{club.team.pk}/"
    swap = {"leaving": club.ids["Ana"], "reserve": club.ids["Eva"]}
    for send, address, body in [
        (api.patch, f"/api/v1/team-links/{club.team.link_key}/matches/{match.pk}/", {"home": players}),
        (api.put, f"/api/v1/tournaments/cup/matches/{match.pk}/line-ups/{club.team.pk}/", {"players": players}),
        (api.patch, f"/api/v1/games/{game.pk}/players/", {"home": players[:2]}),
        (api.post, f"{team}substitute/", swap),
        (api.post, f"{team}substitute/", swap | {"from_round": 1}),
        (api.post, f"{team}substitute/", {"leaving": club.ids["Ana"], "name": "eva luna"}),
    ]:
        answer = send(address, body, format="json")
        assert (answer.status_code, answer.json()["code"]) == (400, "suspended"), address
    assert club.seated(1) == WHOLE
    change_team(club.cup.pk, club.team.pk, TeamEntry(players=[*map(PlayerEntry, NAMES[::-1])]), director())
    assert club.seated(1) == "— Dora Cruz Bea"


def test_a_captains_page_from_before_the_suspension_saves_nothing_and_never_shows_the_reason(club, client):
    match = club.pair().matches.get()
    game, address = match.games.first(), f"/team/{club.team.link_key}/matches/{match.pk}/"
    page = form_with(client.get(address), "")
    club.suspend()
    answer = page.send(client, **{f"home_{game.pk}_points": "200", f"away_{game.pk}_points": "90"})
    assert answer.context["form"].has_error("home_1", "suspended")
    assert not match.games.exclude(state="waiting").exists()
    for shown in (client.get(address).text, client.get(f"/team/{club.other.link_key}/").text):
        assert "Ana Gil is suspended for round 1." in shown
        assert "Insults" not in shown
    assert [each.name for each in client.get(f"/t/cup/teams/{club.team.pk}/").context["reserves"]] == ["Eva Luna"]


def test_a_reserve_takes_the_emptied_seat_in_games_entered_or_not(club):
    round = club.pair()
    give_lineup(round.matches.get(), club.team.pk, club.lineup(WHOLE), director())
    club.suspend()
    result(games_of(round)[0], 200, 90)
    substitute(club.cup.pk, club.team.pk, club.ids["Ana"], club.ids["Eva"], director(), Step(1))
    assert [club.seated(1), club.seated(1, rotation=2)] == [WITH_EVA] * 2


def test_a_sheet_that_lists_a_suspended_player_is_refused(club):
    club.pair()
    club.suspend()
    header = "round,home_team,away_team,Jugador local 1,Jugadores visitantes,home_points,away_points\n"
    for name in ("ANA GIL / Bea Paz", '"Gil, Ana"'):
        with pytest.raises(Refusal, match=r"2.*Ana Gil is suspended for round 1"):
            import_sheets(club.cup, f"{header}1,Norte,Sur,{name},,200,90\n")
    with pytest.raises(Refusal, match="Ana Gil is suspended for round 1"):
        import_sheets(club.cup, "round,home_team,away_team,games,home players\n1,Norte,Sur,3-1,Bea y Ana Gil\n")
    # The visitors' Ana Gil is someone else.
    assert import_sheets(club.cup, f"{header}1,Norte,Sur,Eva Luna,Ana Gil,200,90\n").entered == 1
    assert club.seated(1) == WITHOUT_ANA


def test_a_new_name_in_the_players_place_does_not_inherit_the_suspension(club):
    club.suspend()
    change_team(club.cup.pk, club.team.pk, TeamEntry(players=[*map(PlayerEntry, ["Flor Mar", *NAMES[1:]])]), director())
    club.pair()
    assert club.seated(1) == "Flor Bea Cruz Dora"


def test_the_api_makes_lists_refuses_and_lifts(club):
    api, path = builders.api_as(builders.DIRECTOR), f"teams/{club.team.pk}/suspensions/"
    club.pair()
    body = {"player": club.ids["Ana"], "from_round": 1, "to_round": 2, "reason": "Insults"}
    made = call(api, "post", path, body, 201)
    assert made == body | {"id": made["id"], "warnings": ["Norte has an empty seat in round 1."]}
    assert call(api, "post", path, body | {"from_round": 2, "to_round": 3}, 409)["code"] == "already_suspended"
    for wrong in {"reason": " "}, {"from_round": 3}, {"from_round": 4, "to_round": 4}, {"player": 10**6}:
        call(api, "post", path, body | wrong, 400)
    assert call(api, "get", path) == [made]
    call(api, "delete", f"{path}{made['id']}/", expect=204)
    assert (call(api, "get", path), club.seated(1)) == ([], WHOLE)


def test_an_individual_event_has_none():
    cup = builders.individual_event(4)
    team = cup.teams.first()
    assert code_of(suspend, cup.pk, team.pk, team.lineup[0].pk, director(), reason="Insults") == "individual_event"


def test_it_holds_in_a_copy_made_from_the_archive(club):
    club.lift(club.suspend("Bea"))
    club.suspend()
    copy = import_archive(write_archive(club.cup.pk).encode(), slug="copy")
    seated = {player.name for game in games_of(next_round(copy)) for player in game.seats if player}
    assert seated & set(NAMES) == {"Bea Paz", "Cruz Rey", "Dora Sol"}
    backwards = json.loads(write_archive(club.cup.pk))
    backwards["teams"][0]["players"][0]["suspensions"][0]["from_round"] = 2
    with pytest.raises(Refusal, match=r"suspensions\[0\]"):
        import_archive(json.dumps(backwards).encode(), slug="faulty")


def test_erasing_takes_the_whole_reason_and_the_name_in_a_teammates(club):
    club.lift(club.suspend(reason="Came drunk"))
    club.suspend(reason="Struck the referee")
    club.suspend("Bea", reason="Signalled to Ana")
    erase_player(club.cup.pk, club.ids["Ana"], director())
    reasons = ["—", "—", "Signalled to Player 1.1"]
    assert list(Suspension.objects.order_by("pk").values_list("reason", flat=True)) == reasons
    assert not any(word in write_archive(club.cup.pk) for word in ("drunk", "referee", "Ana"))
