"""Makes a form take effect once, however often it is sent.

`{% csrf_token %}` gives each drawing of a form a random token. A sending is recorded in the transaction of its view's
first write, so the record stands exactly when the change does, and the database settles a race between two. The same
values sent again from that page are not acted on, and land where the first did.
"""

import hmac
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import Any, TypeVar

from django.contrib import messages
from django.core.cache import cache
from django.db import DatabaseError, connection, transaction
from django.http import Http404, HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.translation import gettext as _

from common.models import Sending

TOKEN_FIELD = "once"
KEPT_FOR = timedelta(days=7)
# A browser drops the answer to the first click of two, so the second gets its messages, cookies and sign-in.
DOUBLE_CLICK = timedelta(seconds=10)
POLL_SECONDS = 0.05
# Stands for the address that the form was sent to, which may hold a secret.
OWN_PAGE = "."
WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b", re.IGNORECASE)

AnyView = TypeVar("AnyView", bound=Callable[..., HttpResponseBase])


class SentAlready(Exception):
    """Stops a view at its first write, and rolls its transaction back."""


def token_input() -> str:
    token = secrets.token_hex(16)
    return format_html('<input type="hidden" name="{}" value="{}" autocomplete="off">', TOKEN_FIELD, token)


def repeatable(view: AnyView) -> AnyView:
    """Marks a view that does no harm when it runs twice, so that its sendings are not recorded."""
    view.repeatable = True  # type: ignore[attr-defined]
    return view


class Attempt:
    """Follows one request that carries a page's token."""

    current: ContextVar["Attempt | None"] = ContextVar("attempt", default=None)

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self._key = request.POST[TOKEN_FIELD].encode(errors="replace")
        self.page = self.seal(request.get_full_path())
        self.values = self._sealed_values()
        self._own = Sending.objects.filter(page=self.page, values=self.values)
        self._cache_key = f"sending:{self.page}:{self.values}"
        latest = Sending.objects.filter(page=self.page).first()
        self.is_repeat = latest is not None and latest.values == self.values
        self.saved_before: dict[str, str] = latest.saved if latest else {}
        self.saved = dict(self.saved_before)
        self.refused = self._committed = self._recording = False

    def seal(self, text: str) -> str:
        return hmac.new(self._key, text.encode(errors="replace"), "sha256").hexdigest()[:32]

    def answer(self, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
        if self.is_repeat and (again := self._answer_again()):
            return again
        session_key, waiting = self.request.session.session_key, len(self._messages())
        try:
            response = self._run(view)
        except SentAlready:
            # If the first has been refused meanwhile, this one is on its own.
            return self._answer_again() or self.answer(view)
        except Http404:
            if not self._is_recorded and (again := self._answer_again()):
                return again
            raise
        if not self._is_recorded:
            # It may have been refused only because its twin was a moment ahead.
            return self._answer_again() or response
        # The change is stored, so an outage now must not hide that from its sender.
        with suppress(DatabaseError):
            self._finish(response, self._messages_after(waiting), session_key)
        return response

    def _run(self, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
        before = self.current.set(self)
        try:
            with connection.execute_wrapper(self._record_before_writing):
                return view()
        finally:
            self.current.reset(before)

    def _record_before_writing(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        with self.writing() if WRITE.match(sql) else nullcontext():
            return execute(sql, *arguments)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Records the sending before its first write, or raises `SentAlready`."""
        if self._recording or self._is_recorded:
            yield
            return
        self._record()
        try:
            yield
        except Exception:
            if not connection.in_atomic_block:
                # No rollback will take the record back.
                with suppress(DatabaseError):
                    self._forget()
            raise

    def _record(self) -> None:
        now, others = timezone.now(), Sending.objects.filter(page=self.page).exclude(values=self.values)
        self._recording = True
        try:
            Sending.objects.bulk_create([Sending(page=self.page, sent_at=now)], ignore_conflicts=True)
            if not others.update(values=self.values, sent_at=now, landing=None):
                raise SentAlready
        finally:
            self._recording = False
        transaction.on_commit(self._note_commit)

    def _forget(self) -> None:
        self._own.update(values="")

    def _note_commit(self) -> None:
        self._committed = True

    @property
    def _is_recorded(self) -> bool:
        """A rollback takes the record back, and Django then forgets the callback too."""
        return self._committed or any(self._note_commit in waiting for waiting in connection.run_on_commit)

    def _finish(self, response: HttpResponseBase, told: list[tuple[int, str]], session_key: str | None) -> None:
        if self.refused or response.status_code >= 400 or any(level == messages.ERROR for level, _text in told):
            self._forget()
            return
        if landing := response.get("Location", ""):
            new_key = self.request.session.session_key
            rest_of_answer = told, response.cookies, new_key if new_key != session_key else None
            cache.set(self._cache_key, rest_of_answer, DOUBLE_CLICK.seconds)
        own_address = self.request.get_full_path()
        with transaction.atomic():
            self._own.update(landing=OWN_PAGE if landing == own_address else landing, saved=self.saved)
            Sending.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR).delete()

    def _answer_again(self) -> HttpResponseBase | None:
        """Returns what the first sending of these values led to, if there was one. It waits for one under way."""
        while (first := self._own.first()) and first.landing is None:
            if abs(timezone.now() - first.sent_at) > DOUBLE_CLICK:
                return render(self.request, "forms/unanswered.html")
            time.sleep(POLL_SECONDS)
        if first is None:
            return None
        notice = _("That had been sent already, so it was not done a second time.")
        if not first.landing:
            notice += " " + _("A link or a token is shown only once. If you missed it, remove it and make another.")
        told, cookies, session_key = cache.get(self._cache_key) or ([(messages.INFO, notice)], {}, None)
        # Reading discards this run's own messages, and the first's if they did reach the browser.
        list(self._messages())
        for level, text in told:
            messages.add_message(self.request, level, text)
        if session_key:
            self.request.session = type(self.request.session)(session_key)
            self.request.session.modified = True
        elsewhere = first.landing != OWN_PAGE and first.landing
        response = HttpResponseRedirect(elsewhere or self.request.get_full_path())
        response.cookies.update(cookies)
        return response

    def _sealed_values(self) -> str:
        # A live page may be given another CSRF token between two clicks.
        fields = sorted(field for field in self.request.POST.lists() if field[0] != "csrfmiddlewaretoken")
        digest = hmac.new(self._key, ascii(fields).encode(), "sha256")
        for _name, files in self.request.FILES.lists():
            for file in files:
                for chunk in file.chunks():
                    digest.update(chunk)
                file.seek(0)
        return digest.hexdigest()[:32]

    def _messages(self) -> Any:
        return messages.get_messages(self.request)

    def _messages_after(self, count: int) -> list[tuple[int, str]]:
        """Returns the messages that the view added. Reading uses them up, so those not yet shown are put back."""
        were_shown = self._messages().used
        told = [(message.level, str(message.message)) for message in self._messages()]
        for level, text in [] if were_shown else told:
            messages.add_message(self.request, level, text)
        return told[count:]


class OnceMiddleware(MiddlewareMixin):
    """It calls the view itself, so it stands last among the middleware."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponseBase], arguments: Any, options: Any
    ) -> HttpResponseBase | None:
        # The API's views are exempt from this CSRF check, and read the body in their own way.
        if request.method != "POST" or hasattr(view, "repeatable") or hasattr(view, "csrf_exempt"):
            return None
        if not request.POST.get(TOKEN_FIELD):
            return None
        return Attempt(request).answer(lambda: view(request, *arguments, **options))

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.method == "POST" and response.status_code >= 500:
            # A view may have said "saved" in a transaction that then failed to commit. Reading discards that.
            list(messages.get_messages(request))
        return response
