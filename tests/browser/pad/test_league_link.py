"""A league's table serves another match in each round, and a match's own link keeps to that match."""

from desk.rounds.match_changes import plan_match
from desk.rounds.publishing import publish_schedule
from desk.setup.starting_points import STARTING_POINTS
from gameplay.models import Game
from tests import builders
from tests.browser.pad.phone import Phone


def test_the_link_of_a_match_that_was_put_off_scores_that_match(site, open_page):
    cup = builders.tournament(4, **STARTING_POINTS["club_league"].settings | {"options": {"target": 50}})
    publish_schedule(cup.pk, builders.director())
    match = builders.games_of(cup.round_set.get(number=1))[0].match
    plan_match(cup.pk, match.pk, {"postponed": True}, builders.director())
    desk = open_page(f"{site}/desk/cup/rounds/matches/{match.pk}/", signed_in=True)
    desk.get_by_text("Keep the score on phones").click()
    desk.get_by_role("link", name="Pair 1", exact=True).click()

    phone = Phone(open_page(desk.locator(".way-in a").get_attribute("href")))
    phone.hand("home", 55)
    phone.touch_after_a_look("Next game")
    phone.shows("Round 1 · game 4")
    phone.touch_after_a_look("Hand won by", exact=False)
    phone.type(20)
    phone.save()
    phone.shows_score(20, 0)
    phone.has_sent_all()

    scored = Game.objects.filter(home_points__gt=0).order_by("rotation").values_list("match", "home_points")
    assert list(scored) == [(match.pk, 55), (match.pk, 20)]
