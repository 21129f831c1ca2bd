"""The command line, run as a process of its own."""

import json
import socket
from urllib.request import Request, urlopen

import pytest
from django.core.management import CommandError, call_command

from files.archive import import_archive
from tests.files import events
from tests.paths import CASES


def test_a_token_from_the_command_line_works_on_the_running_server(installation):
    printed = installation.serve()
    first, second = (installation.run("token", "Ana Gil").stdout.strip() for _ in range(2))

    def make(token, slug):
        body = json.dumps({"slug": slug, "name": "Cup"}).encode()
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        with urlopen(Request(f"{installation.address}/api/v1/tournaments/", body, headers)) as answer:
            return answer.status

    assert (make(first, "one"), make(second, "two")) == (201, 201)
    assert "/setup/" in printed
    stored = b"".join(path.read_bytes() for path in installation.home.glob("capicua.sqlite3*"))
    assert first.encode() not in stored


def test_a_demo_repeats_with_its_seed_and_the_secret_key_is_kept(installation):
    def standings():
        slug = installation.run("demo", "--teams", 3, "--rounds", 1, "--seed", 7).stdout.strip()
        rows = json.loads(installation.run("standings", slug, "--format", "json").stdout)
        return [(row["name"], row["points"]) for row in rows], (installation.home / "secret-key").read_text()

    first, key = standings()
    assert (first, key) == standings()
    assert first[0][1] > 1000
    assert len(key) >= 50


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["standings", "pe\udcf1a"], "cannot be shown"),
        (["import_archive", "-", "--director", "pe\udcf1a"], "no account"),
        (["demo", "--rounds", "0"], "A demo has 1 to 100 rounds."),
    ],
    ids=["slug", "director", "rounds"],
)
def test_an_argument_in_another_code_page_or_out_of_range_is_refused(arguments, words):
    with pytest.raises(CommandError, match=words):
        call_command(*arguments)


@pytest.mark.django_db
def test_json_that_is_printed_survives_a_redirection_in_powershell():
    """It decodes in the console's code page, and writes UTF-16."""
    cup = events.entered(3)
    for command in ["standings", "cup", "--format", "json"], ["export", "cup"]:
        saved = events.run(*command).encode().decode("cp850").encode("utf-16")
        assert "Peña" in str(json.loads(saved))
    copy = import_archive(saved, director=None, slug="copy")
    assert list(copy.teams.values_list("name")) == list(cup.teams.values_list("name"))


def test_a_roster_is_printed_without_a_database(installation):
    done = installation.run("import_roster", CASES / "rosters" / "clean.csv")

    assert json.loads(done.stdout) == json.loads((CASES / "rosters" / "expected.json").read_text("utf-8"))
    assert not (installation.home / "capicua.sqlite3").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["standings", "nowhere"], 1, "There is no tournament “nowhere”."),
        (["import_roster", "missing.csv"], 1, "missing.csv cannot be read"),
        (["standings"], 2, "SLUG"),
        (["dance"], 2, "Usage"),
    ],
)
def test_a_mistake_gets_a_sentence_and_no_traceback(installation, arguments, status, words):
    done = installation.run(*arguments)

    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_a_port_in_use_gets_one_sentence(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = installation.run("--port", port)

    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(f"Port {port} is in use")


def test_a_data_folder_that_cannot_be_written_gets_one_sentence(installation):
    installation.home.write_text("A file stands where the folder should be.")
    done = installation.run("serve")

    assert done.returncode == 1
    (sentence,) = done.stderr.splitlines()
    assert "cannot write to its data folder" in sentence
