"""The desk's zip opens from a disk, and a page of another origin can frame the standings."""

import zipfile

from playwright.sync_api import expect

from tests import builders


def test_the_zip_works_from_a_disk_and_the_framed_standings_stay_live(site, open_page, tmp_path):
    cup = builders.tournament(2, pairs_per_team=1)
    (game,) = builders.games_of(builders.next_round(cup))
    desk = open_page(f"{site}/desk/cup/files/", signed_in=True)
    desk.get_by_text("Publish on the internet").click()
    with desk.expect_download() as download:
        desk.get_by_role("link", name="Download the website").click()
    with zipfile.ZipFile(download.value.path()) as zipped:
        zipped.extractall(tmp_path / "site")

    page, asked, failed = open_page(), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.goto((tmp_path / "site/index.html").as_uri())
    page.fill("#sought", "t2 player 1")
    page.press("#sought", "Enter")
    page.get_by_role("link", name="T2 player 1").click()
    expect(page.get_by_role("heading", name="T2", exact=True)).to_be_visible()
    page.wait_for_load_state()
    assert failed == []
    assert all(url.startswith((tmp_path / "site").as_uri()) for url in asked)

    (tmp_path / "federation.html").write_text(f'<iframe src="{site}/t/cup/embed/"></iframe>')
    names = open_page((tmp_path / "federation.html").as_uri()).frame_locator("iframe").locator("td.name")
    expect(names).to_have_count(2)
    last = names.last.inner_text()
    builders.result(game, *((200, 100) if game.match.home.name == last else (100, 200)))
    expect(names.first).to_have_text(last)
