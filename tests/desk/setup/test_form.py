import pytest

import domino
from desk.setup.settings.applying import settings_of
from desk.setup.settings.declared import SETTINGS
from desk.setup.tournaments import change_settings
from scoring.ranking import CRITERIA
from tests import builders
from tests.desk.setup.forms import send
from tournaments.models import Player, Team, Tournament

SETTINGS_PAGE = "/desk/cup/settings/"
# Each option away from Latino's value: what is typed, and what it must store.
OVERRIDES = {
    "highest": ("9", 9),
    "target": ("350", 350),
    "count": ("all", "all"),
    "block": ("lightest_player", "lightest_player"),
    "tied_block": ("opener", "opener"),
    "first_opener": ("draw", "draw"),
    "after_win": ("last", "last"),
    "after_tie": ("other_side", "other_side"),
    "round_to": ("10", 10),
    "rounding": ("up", "up"),
    "pips_per_point": ("10", 10),
    "redeal_doubles": ("4", 4),
    "pass_around": ("30", 30),
    "opening_pass": ("31", 31),
    "capicua": ("32", 32),
    "capicua_equal_ends": ("False", False),
    "chuchazo": ("33", 33),
    "early_hand": ("60, 40", [60, 40]),
    "early_hand_on_block": ("True", True),
    "forced_pass": ("5", 5),
    "first_forced_pass": ("15", 15),
}


def made(desk, query="", **typed):
    answer = send(desk, desk.get("/new/" + query), **{"name": "Cup", **typed})
    assert answer.status_code == 302, answer.context["form"].errors
    return Tournament.objects.order_by("pk").last()


def survives_saving(desk, cup):
    before = settings_of(cup)
    assert send(desk, desk.get(SETTINGS_PAGE)).status_code == 302
    cup.refresh_from_db()
    return settings_of(cup) == before and cup.log.count() == 1


def test_a_name_alone_makes_an_internacional_round_robin(desk):
    cup = made(desk)
    assert (cup.rules, cup.options["target"], cup.system, cup.pairs_per_team) == (
        "internacional",
        200,
        "round_robin",
        3,
    )
    assert cup.ranking == ["points", "match_points", "games_won", "difference", "head_to_head"]
    assert cup.public


@pytest.mark.parametrize("preset", domino.PRESETS)
def test_a_preset_is_stored_in_full_and_survives_the_form(desk, preset):
    cup = made(desk, rules=preset)
    assert cup.options == domino.PRESETS[preset].options()
    assert survives_saving(desk, cup)


def test_every_option_has_a_field():
    assert {*OVERRIDES, "tiles"} == set(domino.Rules().options())


@pytest.mark.parametrize("option", OVERRIDES)
@pytest.mark.any_database
def test_an_option_is_overridden_alone_and_survives_the_form(desk, option):
    typed, stored = OVERRIDES[option]
    follows = {"highest": {"tiles": 10}, "pips_per_point": {"round_to": 10}}.get(option, {})
    cup = made(desk, rules="latino", **{option: typed})
    assert cup.options == domino.PRESETS["latino"].options() | {option: stored} | follows
    assert survives_saving(desk, cup)


@pytest.mark.parametrize(
    ("preset", "typed", "stored"),
    [
        ("quinientos", {"early_hand": "0", "capicua": "0"}, {"early_hand": [], "capicua": 0}),
        ("cubano", {"highest": "6", "redeal_doubles": "0"}, {"highest": 6, "tiles": 7, "redeal_doubles": 0}),
        ("ponce", {"round_to": "1", "first_forced_pass": "0"}, {"round_to": 1, "first_forced_pass": 0}),
    ],
)
def test_what_a_preset_has_can_be_switched_off(desk, preset, typed, stored):
    cup = made(desk, rules=preset, **typed)
    assert cup.options == domino.PRESETS[preset].options() | stored
    assert survives_saving(desk, cup)


def test_every_setting_survives_the_form(desk):
    stored = {
        **{"name": "Copa", "slug": "cup", "venue": "Casino", "time_zone": "America/Havana", "rules": "patio"},
        **{"system": "double_round_robin", "rounds": 4, "groups": 2, "playoff": 4, "legs": 2, "third_place": True},
        **{"clubs_apart": 1, "pairs_per_team": 2, "rotations": 4, "tables": 8, "cap": True, "match_by": "games"},
        **{"stop_when_decided": True, "bye": "win", "time_limit": 45, "hands_after_time": 1},
        **{"level_at_time": "draw", "confirmation": "desk", "ranking": ["buchholz"], "seeded_start": True},
        **{"partners": "fixed", "club_best": 3, "sign_up": True, "most_teams": 16},
        **{"league": True, "single_match": False},
    }
    cup = made(desk, **stored, public=None, match_points="3-1-0", walkover_score="150, 10")
    stored |= {"public": False, "match_points": [3, 1, 0], "walkover_score": [150, 10]}
    assert {name: getattr(cup, name) for name in set(SETTINGS) - {"options", "seed"}} == stored
    assert survives_saving(desk, cup)


def test_an_emptied_field_means_what_its_placeholder_says(desk):
    assert 'placeholder="2, 1, 0"' in desk.get("/new/?start=club_league").text
    cup = made(desk, "?start=club_league", match_points="", groups="", pairs_per_team="")
    assert (cup.match_points, cup.groups, cup.pairs_per_team) == ([2, 1, 0], 1, 3)


def test_the_form_tells_what_each_preset_says(desk):
    page = desk.get("/new/")
    assert "A game is played to 500" in page.text
    assert page.context["form"].meanings_of_empty()["rules"]["patio"]["capicua"] == "25 (by the rules)"


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"capicua": "20000"}, "capicua"),
        ({"pips_per_point": "10", "round_to": "1"}, "pips_per_point"),
        ({"system": "swiss"}, "rounds"),
        ({"ranking": None}, "ranking"),
        ({"match_points": "0, 1, 2"}, "match_points"),
    ],
)
def test_a_fault_stands_beside_its_field_and_the_rest_is_kept(desk, typed, field):
    answer = send(desk, desk.get("/new/"), name="Copa Peña", **typed)
    assert list(answer.context["form"].errors) == [field]
    assert 'value="Copa Peña"' in answer.text
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("federation_teams", {"rules": "federacion", "ranking": ["games_won", "effectiveness", "points"]}),
        ("pairs_swiss", {"system": "swiss", "pairs_per_team": 1, "rounds": 5}),
        ("club_league", {"match_by": "games", "match_points": [3, 1, 0], "system": "double_round_robin"}),
    ],
)
def test_a_starting_point_gives_the_same_on_the_page_and_in_the_api(desk, api, start, expected):
    assert settings_of(made(desk, f"?start={start}")).items() >= expected.items()
    assert api.post("/api/v1/tournaments/", {"name": "B", "start": start}).json().items() >= expected.items()


def test_all_criteria_can_be_numbered_in_any_order_without_a_script(desk):
    backwards = list(CRITERIA)[::-1]
    places = {f"ranking_{name}": place for place, name in enumerate(backwards, 1)}
    cup = made(desk, ranking=list(CRITERIA), **places)
    assert cup.ranking == backwards
    assert survives_saving(desk, cup)


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ({"ranking_games_won": 1}, ["games_won", "points", "match_points"]),
        ({"ranking_points": 2}, ["match_points", "points", "games_won"]),
        ({"ranking_points": ""}, ["match_points", "games_won", "points"]),
    ],
)
def test_typing_a_place_that_is_taken_puts_the_criterion_there(desk, typed, order):
    assert made(desk, ranking=["points", "match_points", "games_won"], **typed).ranking == order


@pytest.mark.parametrize("with_teams", [True, False])
def test_a_copy_has_the_settings_and_none_of_the_results(desk, with_teams):
    old = builders.tournament(2, rules="patio", options={"capicua": 30}, ranking=["games_won"], pairs_per_team=1)
    Player.objects.update(licence="L-1", tags=["women"])
    builders.play_round(builders.next_round(old))
    new = made(desk, "?copy=cup", with_teams="on" if with_teams else None)
    assert (new.slug, new.options, new.ranking, new.pairs_per_team) == ("cup-2", old.options, ["games_won"], 1)
    assert not new.round_set.exists()
    players = Player.objects.filter(team__tournament=new).order_by("pk").values_list("name", "licence", "tags")
    names = ["T1 player 1", "T1 player 2", "T2 player 1", "T2 player 2"] if with_teams else []
    assert list(players) == [(name, "L-1", ["women"]) for name in names]
    assert Team.objects.values("link_key").distinct().count() == Team.objects.count()


def test_next_seasons_copy_keeps_where_and_when_each_team_plays_at_home(desk):
    builders.tournament(2, league=True).teams.filter(number=1).update(venue="Bar Sol", usual_day=4, usual_time="20:30")
    teams = made(desk, "?copy=cup", with_teams="on").teams
    homes = [(team.venue, team.usual_day, str(team.usual_time)) for team in teams.all()]
    assert homes == [("Bar Sol", 4, "20:30:00"), ("", None, "None")]


def test_a_tournament_deleted_or_of_another_director_cannot_be_copied(desk, api):
    builders.api_as("Otro").post("/api/v1/tournaments/", {"name": "Theirs"})
    assert {desk.get(f"/new/?copy={slug}").status_code for slug in ("theirs", "gone", "%00")} == {404}
    assert "copy_of" in api.post("/api/v1/tournaments/", {"name": "Mine", "copy_of": "theirs"}).json()


def test_a_setting_that_is_fixed_says_so_and_a_page_from_before_is_refused(desk):
    cup = builders.tournament(2)
    early = desk.get(SETTINGS_PAGE)
    builders.next_round(cup)
    assert "system" in send(desk, early, system="knockout").context["form"].errors
    page = desk.get(SETTINGS_PAGE)
    assert page.context["form"].fields["system"].disabled
    assert send(desk, page, name="Copa").status_code == 302
    assert change_settings(cup.pk, {}, builders.director()).name == "Copa"
