import pytest

# The page's pauses between plays are for people.
HURRY = "const slow = setTimeout; window.setTimeout = (run, ms) => slow(run, ms <= 1000 ? ms / 30 : ms);"


@pytest.fixture
def sit(open_page):
    def open(address, **options):
        page = open_page(reduced_motion="reduce", **options)
        page.add_init_script(HURRY)
        page.goto(address)
        return page

    return open
