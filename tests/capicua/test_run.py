"""run.py, short of installing anything."""

import ast
import runpy
import shutil
import subprocess
import sys

import pytest

from capicua.computer_language import SPOKEN, VARIABLES, computer_language
from tests.paths import ROOT

AS_AN_OLD_PYTHON = "import runpy, sys; sys.version_info, sys.version = (3, 9, 2), '3.9.2'; runpy.run_path(sys.argv[1])"


@pytest.fixture(autouse=True)
def no_language(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("language", "sentence"),
    [("en", b"3.11 or newer, and this is Python 3.9.2."), ("es", b"3.11 o posterior, y este es Python 3.9.2.")],
)
def test_too_old_a_python_gets_one_sentence(monkeypatch, language, sentence):
    for name in ("run.py", "capicua/__init__.py", "capicua/computer_language.py"):
        ast.parse((ROOT / name).read_text("utf-8"), feature_version=(3, 6))
    monkeypatch.setenv("LANGUAGE", language)
    done = subprocess.run([sys.executable, "-c", AS_AN_OLD_PYTHON, ROOT / "run.py"], capture_output=True, cwd=ROOT)

    assert done.returncode == 1
    assert done.stderr.strip().endswith(sentence)


def test_a_checkout_that_cannot_be_written_gets_one_sentence(tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    (tmp_path / "capicua").mkdir()
    for name in ("run.py", "requirements.txt", "capicua/__init__.py", "capicua/computer_language.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / ".venv").write_text("A file stands where the environment should be.")
    done = subprocess.run([sys.executable, tmp_path / "run.py"], capture_output=True)

    assert done.returncode == 1
    (sentence,) = done.stderr.splitlines()
    assert b"cannot write to" in sentence


@pytest.mark.parametrize(("has_others", "words"), [(True, "has no build for Python"), (False, "internet connection")])
def test_a_missing_wheel_is_not_blamed_on_the_internet(monkeypatch, has_others, words):
    monkeypatch.setattr(subprocess, "call", lambda command, **streams: int(not (has_others and "download" in command)))
    assert words in runpy.run_path(ROOT / "run.py")["why_unfinished"]()


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "es_DO.UTF-8"}, "es"),
        ({"LANG": "es_DO.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US", "LANGUAGE": "ca:pl:es"}, "pl"),
        ({"LANG": "est_EE"}, "en"),
    ],
)
def test_the_computer_says_its_language(monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert computer_language() == language


def test_the_first_sentences_are_in_every_language_of_the_site(settings):
    assert set(SPOKEN) == set(dict(settings.LANGUAGES))
    assert all(set(each) == set(SPOKEN) for each in runpy.run_path(ROOT / "run.py")["SENTENCES"].values())
