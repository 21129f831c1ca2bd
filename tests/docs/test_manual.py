"""The manual names nothing that is not there, and leaves out no call, command or page."""

import re
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import polib
import pytest
from django.utils.text import capfirst
from markdown_it import MarkdownIt

from capicua.help.files import GUIDES, language_of_page
from tests.paths import PACKAGES, ROOT
from tests.promise.surface import released, today
from tournaments.league_words import DIALECTS

DOCS = ROOT / "docs"
README = ROOT / "README.md"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
# In these, bold type is a name on the screen, or else a whole sentence.
NAMING_BUTTONS = [
    *GUIDES,
    *(f"es/{name}" for name in GUIDES),
    "archive",
    "files",
    "floor",
    "hall",
    "laptop",
    "mesa",
    "online",
    "register",
    "rounds",
    "settings",
    "windows",
]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or ()]


def code_in(page):
    return [span.content for span in spans(page) if span.type == "code_inline"]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = [text.content for tag, text in pairwise(blocks(page)) if tag.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link and picture within the project, as its file and its anchor."""
    addresses = [span.attrs.get("href") or span.attrs.get("src") for span in spans(page)]
    near = [address for address in map(urlsplit, filter(None, addresses)) if not address.scheme]
    return [((page.parent / (unquote(to.path) or page.name)).resolve(), unquote(to.fragment)) for to in near]


@each_page
def test_every_link_and_picture_resolves(page):
    assert [
        (to, anchor) for to, anchor in links(page) if not to.exists() or (anchor and anchor not in anchors(to))
    ] == []


def test_the_readme_leads_to_every_page_and_every_picture_is_shown():
    assert set(DOCS.glob("*.md")) - {to for to, _anchor in links(README)} == set()
    assert set(DOCS.glob("**/pictures/*")) - {to for page in PAGES for to, _anchor in links(page)} == set()


@each_page
def test_every_path_of_the_project_exists(page):
    folders = "|".join([*PACKAGES, "installer", "templates", "tests", "docs", "benchmarks", "\\.ci"])
    paths = [code for code in code_in(page) if re.fullmatch(rf"({folders})/[a-z_./-]+", code)]
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("name", NAMING_BUTTONS)
def test_every_button_is_named_as_on_the_screen(name):
    def pattern(label):
        return re.sub(r"%\(\w+\)s|\{\w+\}|\b(\d|N)\b|\s*…", "*", label).replace(" *", "*").rstrip(".?")

    bold = re.findall(r"\*\*(.+?)\*\*", " ".join((DOCS / f"{name}.md").read_text("utf-8").split()))
    # Django capitalises a label that a form takes from its model.
    said = sentences(language_of_page(name), in_a_league=name.endswith("leagues"))
    labels = {pattern(each) for label in said for each in (label, capfirst(label))}
    # A guide has no sentence in bold but those of the screen.
    endings = () if name.removeprefix("es/") in GUIDES else (".", ":")
    assert [label for label in bold if not label.endswith(endings) and pattern(label) not in labels] == []


@cache
def sentences(language, in_a_league):
    catalogue = polib.pofile(ROOT / "capicua" / "locale" / "es" / "LC_MESSAGES" / "django.po")
    if language == "es":
        said = [(entry.msgid, entry.msgstr) for entry in catalogue]
    else:
        said = [(entry.msgid, text) for entry in catalogue for text in (entry.msgid, entry.msgid_plural)]
    (dialect,) = (each for each in DIALECTS if each.language == language)
    return [text for _english, text in said] + [dialect.reworded(*each) for each in said if in_a_league]


@pytest.mark.parametrize("name", GUIDES)
def test_a_spanish_guide_has_the_outline_of_its_twin(name):
    def outline(page):
        parts = [block.tag for block in blocks(page) if block.type in ("heading_open", "list_item_open", "tr_open")]
        return parts, [span.attrs["src"] for span in spans(page) if span.type == "image"]

    assert outline(DOCS / "es" / f"{name}.md") == outline(DOCS / f"{name}.md")


@pytest.mark.parametrize("name", GUIDES)
def test_a_spanish_guide_says_who_wrote_it_and_marks_what_is_in_english(name):
    text = (DOCS / "es" / f"{name}.md").read_text("utf-8")

    assert text.count("un modelo de inteligencia artificial") == 1
    to_english = re.findall(r"\[([^]]*)\]\(\.\./(?!mesa)", text)
    assert [words for words in to_english if not words.endswith("(en inglés)")] == []


def test_the_api_page_lists_every_call_and_no_other():
    listed, methods = set(), []
    for code in code_in(DOCS / "api.md"):
        # In "`GET`, `POST T/teams/`", both methods belong to the route.
        method, _space, route = code.partition(" ")
        methods = [*methods, method] if method in ("GET", "POST", "PUT", "PATCH", "DELETE") else []
        if route:
            route = re.sub("[A-Z]+", "*", re.sub("^T/", "tournaments/SLUG/", route.partition("?")[0]))
            listed |= {f"{method} /api/v1/{route}" for method in methods}
            methods = []
    assert listed == {name for name in today() if re.match("[A-Z]+ /api/", name)}


def test_every_command_option_and_variable_is_in_the_manual():
    written = code_in(DOCS / "commands.md") + code_in(DOCS / "library.md")
    for name, words in released().items():
        if command := re.fullmatch("command (.+)", name):
            usage = " ".join(code for code in written if code.split()[0] == command[1])
            options = {word for word in words if re.fullmatch("--[a-z-]+", word)}
            assert (bool(usage), options - set(re.findall("--[a-z-]+", usage))) == (True, set()), name
    assert released()["variables"] <= set(written)
