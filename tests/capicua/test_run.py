"""run.py, short of installing anything."""

import ast
import shutil
import subprocess
import sys

from tests.paths import ROOT

AS_AN_OLD_PYTHON = "import runpy, sys; sys.version_info, sys.version = (3, 9, 2), '3.9.2'; runpy.run_path(sys.argv[1])"


def test_too_old_a_python_gets_one_sentence():
    ast.parse((ROOT / "run.py").read_text("utf-8"), feature_version=(3, 6))
    done = subprocess.run([sys.executable, "-c", AS_AN_OLD_PYTHON, ROOT / "run.py"], capture_output=True)

    assert done.returncode == 1
    assert done.stderr.strip().endswith(b"needs Python 3.11 or newer, and this is Python 3.9.2.")


def test_a_checkout_that_cannot_be_written_gets_one_sentence(tmp_path):
    for name in ("run.py", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").write_text("A file stands where the environment should be.")
    done = subprocess.run([sys.executable, tmp_path / "run.py"], capture_output=True)

    assert done.returncode == 1
    (sentence,) = done.stderr.splitlines()
    assert b"cannot write to" in sentence
