"""Seeding from another tournament's final places, and a Swiss that starts by its seeds."""

import pytest

from desk.teams.entering import add_team
from tests import builders
from tests.desk.events import call, ids
from tournaments.models import Tournament
from tournaments.pairing import swiss_round
from tournaments.team_entries import PlayerEntry, TeamEntry

FROM = "seeds/from-places/"


def entered(slug, entries, **settings):
    """An entry is `Name: player, player#licence`."""
    cup = builders.tournament(0, slug=slug, **settings)
    for entry in entries:
        name, players = entry.split(": ")
        line_up = [PlayerEntry(*player.split("#")) for player in players.split(", ")]
        add_team(cup.pk, TeamEntry(name, line_up), builders.director())
    return cup


def played(cup, rounds):
    """Its entrants finish in the order of entry."""
    for _round in range(rounds):
        builders.play_round(builders.next_round(cup))
    return cup


def seeds(cup):
    return list(cup.teams.by_seed().values_list("name", flat=True))


def test_pairs_are_seeded_by_their_players_mean_place_and_nobody_is_guessed(api):
    earlier = ["A: Ana#1, Inés", "B: Luis#2, Eva", "C: Paz, José", "D: José, Sol"]
    played(entered("earlier", earlier, pairs_per_team=1), 3)
    now = ["New: Rita, Tere", "Other Luis: Luis#9, Paz", "José: José, Sol", "Mixed: Anita#1, EVA", "Half: ines, Noa"]
    cup = entered("cup", now, pairs_per_team=1, system="swiss", rounds=2)
    proposed = call(api, "get", FROM + "?source=earlier")
    assert [(each["name"], each["figure"], each["unknown"]) for each in proposed] == [
        ("Mixed", 1.5, []),
        ("Half", 3, ["Noa"]),
        ("Other Luis", 4, ["Luis"]),
        ("José", 4.5, ["José"]),
        ("New", None, []),
    ]
    stale = {"source": "earlier", "seen": list(ids(cup).values())}
    assert call(api, "post", FROM, stale, 409)["code"] == "changed"
    call(api, "post", FROM, {"source": "earlier", "seen": [each["team"] for each in proposed], "pair_by_seeds": True})
    round = builders.next_round(cup)
    assert [{team.name for team in match.teams} for match in round.matches.all()] == [
        {"Mixed", "Other Luis"},
        {"Half", "José"},
        {"New"},
    ]
    assert call(api, "post", FROM, {"source": "earlier"}, 409)["code"] == "fixed"


def test_a_team_keeps_its_place_whoever_plays_for_it(api):
    earlier = entered("earlier", ["Águilas: a, b, c, d", "Toros: e, f, g, h"], pairs_per_team=2)
    cup = entered("cup", ["Toros: a, b, c, d", "aguilas: w, x, y, z"], pairs_per_team=2)
    assert call(api, "post", FROM, {"source": "earlier"}, 409)["code"] == "no_places"
    played(earlier, 1)
    call(api, "post", FROM, {"source": "earlier"})
    assert seeds(cup) == ["aguilas", "Toros"]


def test_strangers_are_not_seeded(api):
    played(builders.tournament(2, slug="earlier", pairs_per_team=1), 1)
    entered("cup", ["A: Ana, Eva", "B: Paz, Sol"], pairs_per_team=1)
    assert call(api, "post", FROM, {"source": "earlier"}, 409)["code"] == "nobody_known"


def test_a_copy_is_offered_the_final_order(api, desk):
    cup = builders.tournament(2, pairs_per_team=1, league=True)
    copy = {"name": "Next", "copy_of": "cup", "with_teams": True, "final_order": True}
    assert "final_order" not in desk.get("/new/?copy=cup").text
    assert api.post("/api/v1/tournaments/", copy).json()["code"] == "no_places"
    (game,) = builders.games_of(builders.next_round(cup))
    builders.result(game, *((100, 200) if game.match.home.name == "T1" else (200, 100)))
    assert "final_order" in desk.get("/new/?copy=cup").text
    assert api.post("/api/v1/tournaments/", copy | {"with_teams": False}).status_code == 400
    assert api.post("/api/v1/tournaments/", copy).status_code == 201
    assert seeds(Tournament.objects.get(slug="next")) == ["T2", "T1"]


def first_round(teams, **options):
    pairings = swiss_round(range(1, teams + 1), (), rounds=min(teams - 1, 5), seed=7, seeded=True, **options)
    return [sorted(match.teams) for match in pairings]


@pytest.mark.parametrize("teams", [2, 3, 8, 9, 251])
def test_the_upper_half_meets_the_lower_and_the_last_seed_rests(teams):
    half = teams // 2
    assert first_round(teams) == [[seed, seed + half] for seed in range(1, half + 1)] + [[teams]] * (teams % 2)


def test_clubmates_are_parted_within_the_halves():
    assert first_round(9, clubs={1: "Sur", 5: "Sur"}) == [[1, 6], [2, 5], [3, 7], [4, 8], [9]]
