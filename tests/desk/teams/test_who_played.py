"""Nobody is given another's licence or games. Every name is made up."""

import pytest

from desk.erasure.erasing import erase_player
from desk.teams.entering import add_team, change_team
from desk.teams.players import change_player, substitute
from desk.teams.withdrawals import return_team, withdraw_team
from gameplay.hands import undo_hand
from gameplay.lineups import give_lineup
from gameplay.mixups import swap_games
from gameplay.models import Game
from gameplay.penalties import PenaltyEntry, give_penalty
from gameplay.results import clear_result
from tests.builders import director, games_of, hand, next_round, result, tournament
from tests.desk.events import DESK, PAIRS, call
from tests.forms.reading import form_with
from tournaments.models import Player, Team
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db

MARIO, ANA, EVA = "Mario Gómez", "Ana Wójcik", "Eva Sanz"


def pair(name=f"{MARIO} / {ANA}", licence="", **settings):
    """Returns the home pair of a tournament of two, which has Eva as its reserve."""
    cup = tournament(0, **PAIRS, **settings)
    players = [PlayerEntry(MARIO, licence), PlayerEntry(ANA), PlayerEntry(EVA)]
    team = add_team(cup.pk, TeamEntry(name, players), director())
    add_team(cup.pk, TeamEntry("Rivals", [PlayerEntry("Luis Paz"), PlayerEntry("Rosa Mena")]), director())
    return team


def games(team):
    return games_of(next_round(team.tournament))


def rival(team):
    return team.tournament.teams.get(name="Rivals")


def who(name):
    return Player.objects.get(name=name)


def first_seats():
    return [str(game.seat_0) for game in Game.objects.order_by("rotation")]


def stored_name(team):
    return Team.objects.get(pk=team.pk).name


def bring_eva_in(team):
    substitute(team.tournament_id, team.pk, who(MARIO).pk, EVA, director())


@pytest.mark.parametrize(
    ("licence", "played", "same"), [("", False, True), ("77", False, False), ("", True, False), ("77", True, False)]
)
def test_the_api_takes_a_new_name_for_someone_else_once_the_first_has_played_or_has_a_licence(
    api, licence, played, same
):
    team = pair(licence=licence)
    mario, [game] = who(MARIO), games(team)
    if played:
        result(game, 200, 10)
    call(api, "patch", f"teams/{team.pk}/", {"players": ["Marco Gómez", ANA, EVA]})
    assert (who("Marco Gómez") == mario, who("Marco Gómez").licence) == (same, "")
    assert first_seats() == [MARIO if played else "Marco Gómez"]


@pytest.mark.parametrize("entry", [PlayerEntry("MARIO GOMEZ"), PlayerEntry("Mayo Gómez Ruiz", "es-77")])
def test_the_same_licence_or_the_same_name_but_for_accents_is_the_same_person_in_any_place(entry):
    team = pair(licence="ES-77")
    mario = who(MARIO)
    result(games(team)[0], 200, 10)
    change_team(team.tournament_id, team.pk, TeamEntry(players=[PlayerEntry(ANA), entry]), director())
    assert (who(entry.name), first_seats()) == (mario, [entry.name])


def test_a_licence_that_two_new_names_share_proves_nothing():
    team = pair(licence="pending")
    players = [PlayerEntry("Juan Lora", "pending"), PlayerEntry("Pepe Mota", "pending")]
    change_team(team.tournament_id, team.pk, TeamEntry(players=players), director())
    assert who(MARIO).position is None


def test_a_reserve_typed_without_accents_is_not_a_second_person():
    team = pair()
    bring_eva_in(team)
    substitute(team.tournament_id, team.pk, who(EVA).pk, "mario gomez", director())
    assert [player.name for player in team.lineup] == [MARIO, ANA, EVA]


def ask(desk, team, players):
    page = form_with(desk.get(f"{DESK}teams/{team.pk}/"), "save").send(desk, "save", players=players)
    return page, [doubt.key for doubt in page.context["form"].doubts]


def test_the_teams_page_asks_about_each_new_name_and_stores_nothing_until_it_is_told(desk):
    team = pair(licence="77")
    ana = who(ANA)
    result(games(team)[0], 200, 10)
    page, (marco, longer) = ask(desk, team, f"Marco Gómez\n{ANA} Nowak\n{EVA}")
    assert "Marco Gómez: a correction, or someone else?" in page.text
    page = form_with(page, "save").send(desk, "save", **{marco: 0})
    assert Player.objects.filter(team=team).count() == 3
    assert form_with(page, "save").send(desk, "save", **{longer: ana.number}).status_code == 302
    assert (who(f"{ANA} Nowak"), who("Marco Gómez").licence, who(MARIO).licence) == (ana, "", "77")
    assert (first_seats(), stored_name(team)) == ([MARIO], f"Marco Gómez / {ANA} Nowak")


def test_two_names_cannot_correct_one_player(desk):
    team = pair(licence="77")
    page, keys = ask(desk, team, f"Marco Gómez\nMayo Gómez\n{ANA}\n{EVA}")
    page = form_with(page, "save").send(desk, "save", **dict.fromkeys(keys, 1))
    assert (list(page.context["form"].errors), who(MARIO).position) == (["players"], 1)


def test_the_page_asks_nothing_while_nothing_depends_on_the_answer(desk):
    team = pair()
    page = form_with(desk.get(f"{DESK}teams/{team.pk}/"), "save")
    assert page.send(desk, "save", players=f"Marco Gómez\n{ANA}").status_code == 302


@pytest.mark.parametrize("own_lineup", [False, True])
def test_a_game_that_a_return_reopens_seats_the_other_teams_reserve(own_lineup):
    team = pair()
    [game] = games(team)
    if own_lineup:
        give_lineup(game.match, team.pk, [who(MARIO).pk, who(ANA).pk], director())
    withdraw_team(team.tournament_id, rival(team).pk, director())
    bring_eva_in(team)
    return_team(team.tournament_id, rival(team).pk, director(), from_round=1)
    assert (first_seats(), Game.objects.get().state) == ([EVA], "waiting")


@pytest.mark.parametrize("how", ["score removed", "hand undone", "sheet moved"])
@pytest.mark.parametrize("rival_left", [False, True])
def test_however_a_game_is_reopened_it_is_seated_and_given_its_walkover(how, rival_left):
    team = pair(rotations=2, options={"target": 50})
    game, other = games(team)
    if how == "hand undone":
        hand(game, "home", 60)
    else:
        result(game, 60, 10)
    bring_eva_in(team)
    if rival_left:
        withdraw_team(team.tournament_id, rival(team).pk, director())
    if how == "score removed":
        clear_result(game.pk, director())
    elif how == "hand undone":
        undo_hand(game.pk, 1, director(), "A slip")
    else:
        swap_games(game.pk, other.pk, director(), "A slip")
    game.refresh_from_db()
    assert game.absent == ("away" if rival_left else "")
    # Where the sheets change places with a walkover, neither game is ever open.
    assert str(game.seat_0) == (MARIO if rival_left and how == "sheet moved" else EVA)


def test_a_game_that_is_needed_again_or_reopened_by_a_higher_target_is_given_its_walkover(api):
    team = pair(rotations=3, match_by="games", stop_when_decided=True, options={"target": 50})
    first, second, third = games(team)
    hand(first, "home", 60)
    result(second, 160, 10)
    withdraw_team(team.tournament_id, rival(team).pk, director())
    assert Game.objects.get(pk=third.pk).state == "unneeded"
    result(second, 10, 160)
    assert Game.objects.get(pk=third.pk).absent == "away"
    call(api, "patch", "rounds/1/", {"target": 100})
    assert Game.objects.get(pk=first.pk).absent == "away"


def test_the_desk_is_told_that_a_removed_walkover_has_come_back_and_can_still_say_who_was_absent(desk, api):
    team = pair()
    [game] = games(team)
    withdraw_team(team.tournament_id, team.pk, director())
    page = form_with(desk.get(f"{DESK}games/{game.pk}/"), "clear_result").send(desk, "clear_result")
    assert "a walkover until it returns" in desk.get(page.url).text
    call(api, "put", f"matches/{game.match_id}/absent/", {"absent": "both"})
    assert Game.objects.get().absent == "both"


@pytest.mark.parametrize("sheets_first", [False, True])
def test_with_paper_sheets_a_reserve_is_credited_from_the_game_that_is_named(desk, sheets_first):
    team = pair(rotations=3)
    three = games(team)
    for game in three if sheets_first else ():
        result(game, 200, 10)
    page = form_with(desk.get(f"{DESK}teams/{team.pk}/"), "substitute")
    told = {"substitution-leaving": who(MARIO).pk}
    if not sheets_first:
        assert list(page.send(desk, "substitute", **told).context["substitution"].errors) == ["start"]
    assert page.send(desk, "substitute", **told, **{"substitution-start": "1.3"}).status_code == 302
    for game in three:
        clear_result(game.pk, director())
        result(game, 200, 10)
    assert first_seats() == [MARIO, MARIO, EVA]


def test_the_api_names_the_round_from_which_a_reserve_plays(api):
    team = pair(rotations=2)
    games(team)
    address, body = f"teams/{team.pk}/substitute/", {"leaving": who(MARIO).pk, "reserve": who(EVA).pk}
    for start in {"from_round": 3}, {"from_rotation": 2}, {"from_round": 2, "from_rotation": 2}:
        assert "from_round" in call(api, "post", address, body | start, 400)
    assert call(api, "post", address, body | {"from_round": 2})["players"] == [EVA, ANA, MARIO]
    assert first_seats() == [MARIO, MARIO]


def test_who_sat_in_a_game_is_corrected_with_its_card_and_the_players_standings(api):
    team = pair(rotations=2)
    game, _other = games(team)
    give_penalty(game.pk, PenaltyEntry("home", 0, "Talking", "yellow", seat=0), director())
    result(game, 200, 10)
    address, seated = f"/api/v1/games/{game.pk}/players/", [who(EVA).pk, who(ANA).pk]
    for wrong in [who("Luis Paz").pk, None], [seated[0]] * 2, seated[:1], [10**30, None]:
        assert "home" in api.patch(address, {"home": wrong}, format="json").json()
    assert api.patch(address, {"home": seated}, format="json").json() == api.get(address).json()
    assert api.get(address).json()["home"] == seated
    game.refresh_from_db()
    assert (first_seats(), game.state, str(game.penalties.get().player)) == ([EVA, MARIO], "official", EVA)
    points = {row["players"][0]["name"]: row["points"] for row in call(api, "get", "standings/players/")}
    assert (points[EVA], points.get(MARIO, 0)) == (200, 0)


def test_the_desk_corrects_one_seat_and_leaves_the_one_that_changed_meanwhile(desk, api):
    team = pair()
    [game] = games(team)
    page = form_with(desk.get(f"{DESK}games/{game.pk}/players/"), "")
    api.patch(f"/api/v1/games/{game.pk}/players/", {"away": [None, who("Rosa Mena").pk]}, format="json")
    page.send(desk, seat_0=who(EVA).pk)
    assert Game.objects.get().seats == (who(EVA), None, who(ANA), who("Rosa Mena"))
    assert f"{EVA}, {ANA}" in desk.get(f"{DESK}log/").text


@pytest.mark.parametrize("own_name", [None, "Los Tigres"])
def test_a_pair_named_after_its_players_follows_them(own_name):
    team = pair(own_name) if own_name else pair()
    change_player(team.tournament_id, team.pk, who(ANA).pk, PlayerEntry("Anna Nowak"), director())
    assert stored_name(team) == (own_name or f"{MARIO} / Anna Nowak")
    bring_eva_in(team)
    assert stored_name(team) == (own_name or f"{EVA} / Anna Nowak")
    for name in MARIO, "Anna Nowak":
        erase_player(team.tournament_id, who(name).pk, director())
    assert stored_name(team) == (own_name or f"{EVA} / Player 1.2")
    log = str(list(team.tournament.log.values()))
    assert not [name for name in ("Mario", "Wójcik", "Nowak") if name in log]


def test_a_name_that_is_given_with_new_players_stands(api):
    team = pair()
    assert call(api, "patch", f"teams/{team.pk}/", {"name": "Sur", "players": [EVA, ANA]})["name"] == "Sur"
