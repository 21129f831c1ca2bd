"""Double clicks, reloads and Back, as Chromium makes them."""

from django.urls import reverse
from playwright.sync_api import expect

from tests import builders
from tests.browser.conftest import LAPTOP
from tests.forms import scenes
from tournaments.actors import Actor, ActorKind


def test_a_double_click_shows_one_invitation_and_a_reload_makes_no_other(site, open_page):
    cup = builders.tournament(2)
    page = open_page(f"{site}/desk/cup/settings/people/", viewport=LAPTOP, signed_in=True)
    page.evaluate("""() => {
      const button = document.querySelector("[name=invite]");
      button.click();
      setTimeout(() => button.click());
    }""")
    expect(page.locator(".secret")).to_be_visible()
    page.reload()
    expect(page.get_by_text("That had been sent already")).to_be_visible()
    assert cup.invitations.count() == 1


def test_back_and_the_first_value_again_is_stored(site, open_page):
    team = builders.tournament(2).teams.first()
    page = open_page(f"{site}/desk/cup/teams/{team.pk}/", viewport=LAPTOP, signed_in=True)
    for name in "Los Tigres", "T1":
        page.locator("[name=name]").fill(name)
        page.locator("[name=save]").click()
        expect(page.get_by_text("The changes are saved.")).to_be_visible()
        team.refresh_from_db()
        assert team.name == name
        page.go_back()


def test_a_form_that_a_patch_brings_gets_a_token_and_keeps_it(site, open_page):
    scene = scenes.published(confirmation="desk")
    page = open_page(f"{site}/desk/cup/floor/", viewport=LAPTOP, signed_in=True)
    token = page.locator("#to-confirm [name=once]")
    tokens = []
    for count, game in enumerate(scene["games"][:2], 1):
        builders.result(game, 200, 120, by=Actor(ActorKind.TABLE, game.table))
        expect(page.locator("#confirm-all button")).to_contain_text(f"Confirm {count} game")
        tokens.append(token.input_value())
    assert tokens[0] == tokens[1] != ""


def test_a_form_that_cannot_reach_the_server_keeps_what_was_typed(site, open_page):
    cup = builders.tournament(0, pairs_per_team=1, sign_up=True)
    page = open_page(site + reverse("sign_up", args=["cup"]))
    send = page.get_by_role("button", name="Send the entry")
    # The phone has its network, and only the laptop is gone.
    page.route("**/*", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.get_by_label("Player 1").fill("Ana")
    page.get_by_label("Player 2").fill("Eva")
    page.get_by_label("Phone or e-mail").fill("ana@club.example")

    send.click()
    expect(page.get_by_text("nothing was sent")).to_be_in_viewport()
    expect(page.get_by_label("Player 1")).to_have_value("Ana")

    with page.expect_response(lambda response: response.request.method == "HEAD"):
        page.unroute("**/*")
    # By the time this is answered, the page has taken in the answer before it.
    page.evaluate("fetch('/healthz').then(() => true)")
    send.click()
    expect(page.get_by_text("Your entry has arrived")).to_be_visible()
    assert cup.sign_ups.count() == 1
