"""A league's pad and desk at 360 px."""

from playwright.sync_api import expect

from desk.rounds.publishing import publish_schedule
from desk.setup.starting_points import STARTING_POINTS
from gameplay.models import Game
from tests import builders
from tournaments.actors import Actor, ActorKind
from tournaments.models import Table


def test_the_pad_names_games_and_home_pairs_and_the_desks_tabs_take_two_rows(site, open_page):
    cup = builders.tournament(4, **STARTING_POINTS["club_league"].settings)
    publish_schedule(cup.pk, builders.director())
    game = Game.objects.get(match__round__number=1, table=5, rotation=1)
    page = open_page(f"{site}/p/{Table.objects.get(number=5).code}/", locale="es", signed_in=True)
    expect(page.locator(".bar h1")).to_have_text("Jornada 1 · partida 2")

    builders.result(game, 200, 90, Actor(ActorKind.TABLE, 5))
    expect(page.get_by_text("Vaya a la mesa de la pareja 3")).to_be_visible()

    page.goto(f"{site}/desk/cup/")
    tops = page.locator(".tabs a").evaluate_all("(tabs) => tabs.map((tab) => tab.offsetTop)")
    assert (len(tops), len(set(tops))) == (9, 2)
