import json
import pickle
import subprocess
import sys

import pytest

from tests.paths import ROOT
from tournaments.pairing import Pairing, explain, round_robin_round, swiss_round
from tournaments.pairing.reasons import Reason

PAIR_WITHOUT_THE_SITE = """
import pickle, sys
from tournaments.pairing import swiss_round
assert "rustworkx" not in sys.modules
ranked, history = pickle.load(sys.stdin.buffer)
pickle.dump(swiss_round(ranked, history, rounds=7, seed=5), sys.stdout.buffer)
"""


@pytest.mark.parametrize("reason", Reason)
def test_every_reason_has_a_sentence(reason):
    numbers = {"round": 1, "rank": 2, "higher": 3, "lower": 4, "seed": 5, "a": 1, "b": 3, "c": 2, "d": 4}
    assert explain({"code": reason.value, **numbers}).endswith(".")


def test_a_reason_survives_being_stored():
    why = json.loads(json.dumps(round_robin_round([[1, 2]], [])[0].why))
    assert explain(why) == "The round robin's schedule has these teams meet in its round 1."


def test_a_pairing_with_no_reason_given_was_made_by_hand():
    assert explain(Pairing(1, 2).why) == "The director made this pairing."


@pytest.mark.parametrize("why", [None, {}, {"code": "from_a_later_release"}, {"code": "schedule"}])
def test_a_reason_that_cannot_be_read_says_nothing(why):
    assert explain(why) == ""


def test_another_process_pairs_the_same_round_without_setting_django_up():
    ranked, history = list(range(8)), []
    for _ in range(3):
        history.append(swiss_round(ranked, history, rounds=7, seed=5))
    child = subprocess.run(
        [sys.executable, "-c", PAIR_WITHOUT_THE_SITE],
        input=pickle.dumps((ranked, history[:2])),
        capture_output=True,
        check=True,
        cwd=ROOT,
    )
    assert pickle.loads(child.stdout) == history[2]
