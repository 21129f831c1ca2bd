"""The pad without a network in Firefox, and in WebKit, which is the engine of every browser on an iPhone."""

import time

import pytest

from gameplay.models import Alert
from tests import builders
from tests.browser.conftest import HALL
from tests.browser.pad.engines import Firefox, WebKit, eventually
from tests.browser.pad.phone import PAUSE_MS, address_of
from tests.gameplay.pad.pads import stored


@pytest.fixture(params=[Firefox, WebKit])
def engine(request, tmp_path):
    with request.param.started(tmp_path) as started:
        yield started


def shows(engine, selector, text):
    script = f"return [...document.querySelectorAll('{selector}')].map((each) => each.textContent).join(' ')"
    assert eventually(lambda: text in engine.run(script)), engine.run("return document.body.innerText")


def enter_hand(engine, side, pips):
    time.sleep(PAUSE_MS / 1000)
    for selector in f".dock .{side}", *(f"[data-key='{key}']" for key in [*str(pips), "Enter"]):
        engine.click(selector)


def test_through_a_lost_answer_a_cut_and_a_closed_page_each_hand_is_stored_once(router, engine):
    game = builders.first_game()
    address = address_of(router.address.replace(HALL, engine.host))
    engine.open(address)
    shows(engine, "#status", "Everything is sent.")
    assert engine.run("return document.querySelectorAll('#opening').length") == 0
    builders.hand(game, "home", 30)
    shows(engine, ".scoreboard strong", "30 0")

    router.loses_answers = True
    enter_hand(engine, "away", 41)
    shows(engine, "#status", "No connection. Waiting on this phone: 1.")
    assert stored(game) == [(30, 0), (0, 41)]

    router.down = True
    enter_hand(engine, "home", 52)
    # The page is left, and the QR code scanned again with no network.
    engine.open("about:blank")
    engine.open(address)
    shows(engine, ".scoreboard strong", "82 41")
    enter_hand(engine, "away", 17)
    shows(engine, "#status", "No connection. Waiting on this phone: 3.")
    assert stored(game) == [(30, 0), (0, 41)]

    router.down = router.loses_answers = False
    shows(engine, "#status", "Everything is sent.")
    assert stored(game) == [(30, 0), (0, 41), (52, 0), (0, 17)]
    assert (game.hands.count(), Alert.objects.count()) == (4, 0)
