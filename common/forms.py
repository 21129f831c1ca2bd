"""What the pages that take a form share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from common.refusals import FaultyRows, Refusal, TooMany
from common.sendings import Attempt

View = Callable[..., HttpResponseBase]


def _with_its_range(column: models.Field, **options: Any) -> forms.Field | None:
    """Django leaves a column's range to the model. On the field, the browser knows it too."""
    for validator in column.validators if isinstance(column, models.IntegerField) else ():
        if isinstance(validator, MinValueValidator | MaxValueValidator):
            options.setdefault(validator.code, validator.limit_value)
    return column.formfield(**options)


class RowForm(forms.ModelForm):
    """Takes its fields from a model, and is never saved: its view hands `cleaned_data` to a door."""

    class Meta:
        formfield_callback = _with_its_range

    def __init__(self, instance: models.Model | None = None, **options: Any) -> None:
        # Validating writes to the instance, and the page around a refused form must show what is stored.
        super().__init__(instance=copy(instance), **options)


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Puts a refusal beside the field at fault. The view then goes on, and shows the form with what was typed."""
    try:
        yield
    except Refusal as refusal:
        reasons = refusal.faults if isinstance(refusal, FaultyRows) else [refusal.message]
        form.add_error(refusal.field if refusal.field in form.fields else None, forms.ValidationError(reasons))
        vars(form)["refusal"] = refusal
        if attempt := Attempt.current.get():
            attempt.refused = True


def with_wait(page: HttpResponse, refused: forms.BaseForm | Refusal) -> HttpResponse:
    """Makes the page a 429 with Retry-After if it was refused by a rate limit."""
    refusal = getattr(refused, "refusal", refused)
    if isinstance(refusal, TooMany):
        page.status_code = HTTPStatus.TOO_MANY_REQUESTS
        page["Retry-After"] = refusal.seconds
    return page


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Shows a refusal as a message, for a button that has no form to show it in."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)


def posted(request: HttpRequest, button: str | None = None) -> dict[str, Any]:
    """Returns a form's `data` and `files` if it was sent. Where a page has several forms, `button` says which."""
    sent = request.method == "POST" and (button is None or button in request.POST)
    return {"data": request.POST, "files": request.FILES} if sent else {}


def takes_files(most_bytes: int) -> Callable[[View], View]:
    """Lets a request to this view be larger than others, by the size of its file."""

    def mark(view: View) -> View:
        view.file_bytes = most_bytes  # type: ignore[attr-defined]
        return view

    return mark
