from tests import builders


def test_the_desk_leaves_a_phone_most_of_its_screen_in_each_language(site, open_page):
    builders.tournament(2, pairs_per_team=1)
    page = open_page(signed_in=True)
    for language in "en", "es", "pl":
        page.goto(f"{site}/language/{language}/?next=/desk/cup/teams/")
        assert page.locator("header.felt").bounding_box()["height"] < 740 / 3
        assert page.locator("table.teams").evaluate("table => table.offsetWidth <= table.parentNode.clientWidth")
