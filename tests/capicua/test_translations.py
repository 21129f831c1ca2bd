"""Every sentence of the program stands in Spanish and in Polish."""

import re
import shutil
import subprocess
import sys

import polib
import pytest

from capicua.translations import LOCALE
from tests import builders
from tests.paths import PACKAGES, ROOT

PLURAL_FORMS = {"es": 2, "pl": 3}
SOURCES = (*PACKAGES, "templates")
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|\{\w+\}|</?\w+")


def catalogue(folder, language):
    entries = polib.pofile(str(folder / language / "LC_MESSAGES" / "django.po"))
    return [entry for entry in entries if not entry.obsolete]


def sentences(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed, so the code cannot be searched")
def test_the_catalogues_hold_exactly_the_sentences_of_the_code(tmp_path, installation):
    for name in SOURCES:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__", "static", "*.?o"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    search = [sys.executable, "manage.py", "makemessages", "--locale=es"]
    subprocess.run(search, cwd=tmp_path, env=installation.environment, check=True, capture_output=True)
    in_the_code = sentences(catalogue(tmp_path / "capicua" / "locale", "es"))

    assert len(in_the_code) > 1000
    for language in PLURAL_FORMS:
        assert in_the_code ^ sentences(catalogue(LOCALE, language)) == set()


@pytest.mark.parametrize("language", PLURAL_FORMS)
def test_every_sentence_is_translated_and_keeps_its_placeholders(language):
    faulty = []
    for entry in catalogue(LOCALE, language):
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        wanted = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        # A singular may spell its number out.
        needed = wanted & set(PLACEHOLDER.findall(entry.msgid))
        complete = (
            all(forms) and not entry.fuzzy and len(forms) == (PLURAL_FORMS[language] if entry.msgid_plural else 1)
        )
        if not complete or not all(needed <= set(PLACEHOLDER.findall(form)) <= wanted for form in forms):
            faulty.append(entry.msgid)

    assert faulty == []


@pytest.mark.django_db
def test_the_browser_chooses_the_language_and_the_switch_overrides_it(client):
    builders.tournament(2)
    in_mexico = {"Accept-Language": "es-MX,es;q=0.9"}
    assert "Clasificación" in client.get("/t/cup/", headers=in_mexico).text

    switched = client.get("/language/pl/?next=/t/cup/", headers=in_mexico, follow=True)
    assert "Tabela" in switched.text
    assert '<html lang="pl"' in switched.text


def test_the_switch_leads_to_no_other_site(client):
    assert client.get("/language/es/?next=https://elsewhere.example/").url == "/"


def test_the_rules_engine_refuses_in_the_callers_language(api):
    hand = {"key": "k", "number": 1, "end": "block", "pips": [10, 21]}
    url = f"/api/v1/games/{builders.first_game().pk}/hands/"

    assert "tantos" in api.post(url, hand, headers={"Accept-Language": "es"}).json()["detail"]
