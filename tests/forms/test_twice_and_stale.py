"""Sends every form of the site twice, and from a page that has gone stale. A new form fails here until it has a row."""

import io
import re
from collections import Counter
from copy import deepcopy
from functools import partial

import pytest
from django.apps import apps
from django.contrib import messages
from django.db import transaction

from files.demo import play_demo
from tests import builders
from tests.desk.setup.forms import sign_in
from tests.forms import in_templates
from tests.forms.every_form import ELSEWHERE, ROWS
from tests.forms.reading import forms_on
from tests.paths import ROOT
from tournaments.accounts.credentials import director_named

# What changes even when nothing is done.
BOOKKEEPING = {"Sending", "Session"}
EDITS = [row for row in ROWS if row.rival]


def named(row):
    return f"{row.template} {row.press} {row.scene.__name__}"


def stored():
    return {
        model.__name__: [row | {"revision": 0} for row in model.objects.order_by("pk").values()]
        for model in apps.get_models()
        if model.__name__ not in BOOKKEEPING
    }


class Visitor:
    def __init__(self, row, client):
        self.row, self.client, self.scene = row, client, row.scene()
        self.press = self.filled(row.press)
        if row.signed_in:
            sign_in(client, director_named(builders.DIRECTOR))

    def filled(self, text):
        if isinstance(content := self.scene.get(text.strip("{}")), bytes):
            return io.BytesIO(content)
        return text.format(**self.scene)

    def form_on(self, page, press):
        having = self.row.having
        fitting = [form for form in forms_on(page) if having in form.address or having in form.values]
        return [form for form in fitting if form.button(press)][-1]

    def open(self):
        page = self.client.get(self.filled(self.row.page))
        assert page.status_code == 200
        return self.form_on(page, self.press if self.row.after is None else self.row.after)

    def fill_in(self, typed):
        """Opens the page, and returns a function that presses the button."""
        form, typed = self.open(), {self.filled(name): self.filled(value) for name, value in typed.items()}
        if self.row.after is not None:
            form = self.form_on(form.send(self.client, self.row.after, **typed), self.press)
        return partial(form.send, self.client, self.press, **typed)

    def shows(self, form, typed):
        return all(form.values.get(self.filled(name)) == [self.filled(value)] for name, value in typed.items())

    def finds_again(self, typed):
        page = self.client.get(self.filled(self.row.page))
        return bool(typed) and any(self.shows(form, typed) for form in forms_on(page))


@pytest.fixture(autouse=True)
def _a_small_demo(monkeypatch):
    monkeypatch.setattr("capicua.pages.play_demo", partial(play_demo, teams=2, rounds=1))


def told(answer):
    return {(message.level, str(message)) for message in messages.get_messages(answer.wsgi_request)}


def test_every_form_has_a_row_and_every_row_a_form():
    known = Counter((row.template, row.spelt or row.press.partition("=")[0]) for row in ROWS)
    known.update(button for buttons in ELSEWHERE.values() for button in buttons)
    in_the_site = in_templates.buttons()
    unknown = sorted(in_the_site - known)
    assert not unknown, f"Add a row to every_form.py for each of {unknown}"
    assert not known.keys() - in_the_site.keys()
    assert all((ROOT / tests).exists() for tests in ELSEWHERE)


def test_every_form_has_its_tokens():
    assert [template for template, form in in_templates.post_forms() if "{% csrf_token %}" not in form] == []


@pytest.mark.parametrize("row", ROWS, ids=named)
def test_a_form_takes_effect_once_and_a_stale_page_does_not_repeat_it(db, client, row):
    visitor = Visitor(row, client)
    send, send_from_the_stale_page = visitor.fill_in(row.typed), visitor.fill_in(row.typed)
    before, cookies = stored(), deepcopy(client.cookies)
    first = send()
    after = stored()
    assert after != before, re.findall(r"(?:errorlist|notice error).*", first.text) or told(first)

    # A browser never sees the answer to the first click of two.
    client.cookies = cookies
    second = send()
    assert stored() == after
    assert second.status_code == 302
    assert second["Location"] == first.get("Location", first.wsgi_request.get_full_path())
    assert first.status_code == 200 or told(second) == told(first)
    assert messages.ERROR not in dict(told(second))
    assert client.get(second["Location"], follow=True).status_code == 200
    assert row.rival or not visitor.finds_again(row.typed), "It edits stored values: make it an EditForm, with a rival"

    assert send_from_the_stale_page().status_code < 500
    # Someone who asks for what stands already may still be named in the log.
    assert (stored() | {"LogEntry": after["LogEntry"]} != after) == row.adds


@pytest.mark.parametrize("row", EDITS, ids=named)
def test_a_stale_page_keeps_what_it_never_saw_and_shows_what_it_would_replace(db, client, row):
    visitor = Visitor(row, client)
    send_mine = visitor.fill_in(row.typed)
    if row.beside:
        with transaction.atomic():
            assert visitor.fill_in(row.beside)().status_code == 302
            answer = send_mine()
            if row.after is not None:
                answer = visitor.form_on(answer, visitor.press).send(client, visitor.press)
            assert answer.status_code == 302
            assert visitor.shows(visitor.open(), row.typed | row.beside)
            transaction.set_rollback(True)
    assert visitor.fill_in(row.rival)().status_code == 302
    theirs = stored()
    refused = send_mine()
    assert stored() == theirs
    assert row.asks in refused.text
    assert visitor.shows(visitor.form_on(refused, visitor.press if row.after is None else row.after), row.typed)
