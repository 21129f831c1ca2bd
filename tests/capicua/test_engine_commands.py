import io
import json
import os
import subprocess
import sys

import pytest

from capicua.engine_commands import main
from tests.paths import CASES, ROOT

LINES = (CASES / "hands.jsonl").read_text(encoding="utf-8").splitlines()
GOOD = json.loads(LINES[0])
STARTER = "import sys; from capicua.engine_commands import main; status = main(sys.argv[1:]);"
PROGRAM = [sys.executable, "-c", STARTER + "sys.exit(9 if 'django' in sys.modules else status)"]


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*argv, given=""):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BytesIO(given if isinstance(given, bytes) else given.encode()))
        )
        status = main(list(argv))
        out, run.err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()]

    return run


def test_replay_answers_every_line_and_fails_if_one_did(run):
    status, answers = run("replay", str(CASES / "hands.jsonl"))
    expected = [json.loads(line)["expect"] for line in LINES]
    assert status == 1
    assert [answer.get("score") or answer["error"]["code"] for answer in answers] == [
        answer.get("score") or answer["error"]["code"] for answer in expected
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(run, encoding, newline):
    line = json.dumps({**GOOD, "about": "Peña… capicúa"}, ensure_ascii=False)
    saved = newline.join([line, "", line, " ", ""]).encode(encoding)
    assert run("replay", "-", given=saved) == (0, [GOOD["expect"]] * 2)


@pytest.mark.parametrize(
    "line",
    ["{", "[]", "null", "\0", "[" * 100_000, "9" * 5000, '{"rules": "\\ud800"}', " " * 1_100_000 + "{}"],
    ids=range(8),
)
@pytest.mark.parametrize("command", ["replay", "solve"])
def test_an_unreadable_line_spoils_only_itself(run, command, line):
    good = json.dumps({**GOOD, "plays": GOOD["plays"][: -1 if command == "solve" else None]})
    status, answers = run(command, "-", given=f"{good}\n{line}\n{good}")
    assert (status, [answer.get("error", {}).get("code") for answer in answers]) == (1, [None, "bad_record", None])
    assert run.err.startswith("Line 2: ")


def test_a_missing_file_is_refused_by_name(run, tmp_path):
    assert run("replay", str(tmp_path / "lost.jsonl")) == (1, [])
    assert "lost.jsonl" in run.err


@pytest.mark.parametrize("argv", ["replay", "simulate --home nobody", "simulate --hands -1", "simulate --rules poker"])
def test_wrong_usage_exits_with_two(run, argv):
    assert run(*argv.split()) == (2, [])


def test_solve_gives_the_last_play_and_the_hands_score(run):
    record = json.dumps({**GOOD, "plays": GOOD["plays"][:-1]})
    status, [answer] = run("solve", "-", given=record)
    assert (status, answer["value"]) == (0, 4)
    assert "4-1" in answer["best"]


def test_solve_says_when_its_budget_is_spent(run):
    fresh = json.dumps({key: GOOD[key] for key in ("rules", "opener", "deal")})
    status, [answer] = run("solve", "-", "--budget", "10", given=fresh)
    assert (status, answer["error"]["code"]) == (1, "too_large")


def test_simulate_totals_what_its_records_replay_to(run):
    argv = ["simulate", "--rules", "ponce", "--hands", "12", "--home", "club", "--seed", "4"]
    _, records = run(*argv, "--records")
    assert [(record["number"], record["opener"]) for record in records] == [(2, 0), (2, 1), (2, 2), (2, 3)] * 3
    _, results = run("replay", "-", given="\n".join(map(json.dumps, records)))
    won = [sum(result["winner"] == side for result in results) for side in ("home", "away")]
    points = [sum(result["score"][side] for result in results) for side in (0, 1)]
    assert run(*argv) == (0, [{"hands": 12, "won": won, "points": points}])


def test_a_seed_gives_the_totals_that_release_0_1_0_printed(run):
    argv = ["simulate", "--hands", "200", "--seed", "18"]
    assert run(*argv) == (0, [{"hands": 200, "won": [106, 90], "points": [3190, 3086]}])
    argv += ["--rules", "ponce", "--away", "heaviest"]
    assert run(*argv) == (0, [{"hands": 200, "won": [99, 99], "points": [6990, 6870]}])


def test_a_seed_repeats_in_another_process_and_django_stays_unloaded():
    argv = [*PROGRAM, "simulate", "--hands", "1", "--home", "master", "--away", "club", "--seed", "1", "--records"]
    first, second = (
        subprocess.check_output(argv, cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in ("1", "2")
    )
    assert json.loads(first) == json.loads(second)


def test_a_reader_that_leaves_early_causes_no_complaint():
    argv = [*PROGRAM, "simulate", "--hands", "100000", "--records"]
    with subprocess.Popen(argv, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
