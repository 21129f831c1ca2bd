"""Finds every button of every POST form in the templates, so that no state of a page can hide one."""

import re
from collections import Counter

from tests.paths import ROOT

TEMPLATES = ROOT / "templates"
FORM = re.compile(r'<form\b[^>]*method="post".*?</form>', re.S)
INCLUDE = re.compile(r'{% include "([^"]+)".*?%}')
BUTTON = re.compile(r'<button\b(?![^>]*type="button")((?:{%.*?%}|[^>])*)>')


def _with_includes(text):
    return INCLUDE.sub(lambda found: _with_includes((TEMPLATES / found[1]).read_text("utf-8")), text)


def post_forms():
    """Yields each form's template and its source."""
    for path in sorted(TEMPLATES.rglob("*.html")):
        for form in FORM.findall(path.read_text("utf-8")):
            yield path.relative_to(TEMPLATES).with_suffix("").as_posix(), _with_includes(form)


def buttons():
    """Counts the forms of each template that have a button of each name. A button without a name has ""."""
    found = Counter()
    for template, form in post_forms():
        names = (re.search(r'\bname="([^"]*)"', button) for button in BUTTON.findall(form))
        found.update({(template, name[1] if name else "") for name in names} or {(template, "")})
    return found
