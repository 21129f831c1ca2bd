"""Forms that edit stored values, and change only those that their sender changed."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from common.fields import LinesField
from common.forms import RowForm
from common.refusals import Conflict
from common.sendings import Attempt


class _MergedField(forms.BoundField):
    """Holds what its sender typed, or what is stored now if they left it alone."""

    form: "EditForm"
    field: Any

    @property
    def data(self) -> Any:
        if not self.is_edited:
            return self.field.prepare_value(self.initial)
        return self._with_stored_lines() if isinstance(self.field, LinesField) and self.seen else self.sent

    @property
    def sent(self) -> Any:
        return super().data

    @property
    def seen(self) -> list[str]:
        """Returns the fingerprint of the value that the page showed, followed by those of its lines."""
        return self.form.seen.get(self.html_name, "").split()

    @property
    def is_edited(self) -> bool:
        if not (self.form.seen and self.form.merges and self.name in self.form.stored_values):
            return True
        if not self.seen:
            return self.html_name in self.form.data
        return not self._was_seen(self.sent_fingerprint)

    @property
    def clashes(self) -> bool:
        if not (self.seen and self.is_edited) or self.field.disabled:
            return False
        return not self.is_stored and not self._was_seen(self.stored_fingerprints()[0])

    @property
    def is_stored(self) -> bool:
        return self.sent_fingerprint == self.stored_fingerprints()[0]

    @property
    def sent_fingerprint(self) -> str:
        return self._fingerprint(self.sent)

    def _was_seen(self, fingerprint: str) -> bool:
        """A page that the browser's Back brings up again has last seen what it saved itself."""
        attempt = self.form.attempt
        if attempt and self.html_name in attempt.saved_before:
            return attempt.seal(fingerprint) == attempt.saved_before[self.html_name]
        return fingerprint == self.seen[0]

    def stored_fingerprints(self) -> list[str]:
        shown = self.field.prepare_value(self.initial)
        if isinstance(self.field, forms.DateTimeField):
            shown = self.field.widget.format_value(shown)
        lines = self.field.to_python(shown) if isinstance(self.field, LinesField) else []
        return [self._fingerprint(shown), *map(_digest, lines)]

    def stored_in_words(self) -> str:
        if isinstance(self.field, forms.BooleanField):
            return _("Yes") if self.initial else _("No")
        labels = {str(value): label for value, label in getattr(self.field, "choices", ())}
        values = self.initial if isinstance(self.initial, list | tuple) else [self.field.prepare_value(self.initial)]
        texts = ["" if value is None else str(value) for value in values]
        return ", ".join(str(labels.get(text, text)) for text in texts) or "—"

    def _fingerprint(self, value: Any) -> str:
        with suppress(forms.ValidationError):
            value = self.field.prepare_value(self.field.to_python(value))
        return _digest("" if value is None else str(value))

    def _with_stored_lines(self) -> str:
        """A line that came with the page and is no longer stored, such as an erased name, gives way to its heir."""
        typed, stored = self.field.to_python(self.sent), self.field.to_python(self.field.prepare_value(self.initial))
        heirs = {seen: line for seen, line in zip(self.seen[1:], stored, strict=False) if line not in typed}
        gone = set(self.seen[1:]) - set(map(_digest, stored))
        return "\n".join(filter(None, (heirs.get(_digest(line)) if _digest(line) in gone else line for line in typed)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


class EditForm(forms.BaseForm):
    """Edits stored values, and changes only those that its sender changed.

    The page carries a fingerprint of each value that it showed, in `forms/errors.html`. A field that comes back as
    it was shown takes what is stored now. One that was changed on both sides is refused once, beside the stored
    value. Save it inside `tournaments.changes.saving`, which compares again under the lock.
    """

    bound_field_class = _MergedField
    # False where the fields make sense only together, as two scores do. Any change on the other side is then shown.
    merges = True

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.attempt = Attempt.current.get()
        pairs = self.data.get(self.seen_name, "").split(",")
        self.seen: dict[str, str] = dict(pair.partition("=")[::2] for pair in pairs if pair)

    def stored(self) -> Mapping[str, Any]:
        """Reads from the database afresh the value of each field that edits one."""
        raise NotImplementedError

    @cached_property
    def stored_values(self) -> Mapping[str, Any]:
        return self.stored()

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name in self.stored_values:
            return self.stored_values[field_name]
        return super().get_initial_for_field(field, field_name)

    @property
    def seen_name(self) -> str:
        return self.add_prefix("as_shown")

    def fingerprints(self) -> str:
        fields = (field for field in self._stored_fields() if not field.field.disabled)
        return ",".join(f"{field.html_name}={' '.join(field.stored_fingerprints())}" for field in fields)

    @property
    def changed_data(self) -> list[str]:
        """Names the fields that were edited, and differ from what is stored."""
        known = {field.name: field for field in self._stored_fields() if field.seen}
        differing = {name for name, field in known.items() if field.is_edited and not field.is_stored}
        changed = differing | (set(super().changed_data) - known.keys())
        return [name for name in self.fields if name in changed]

    def full_clean(self) -> None:
        super().full_clean()
        clashing = [field for field in self._stored_fields() if field.clashes] if self.seen else []
        if self.merges:
            for field in clashing:
                self._show_clash(field.name, field.stored_in_words())
        elif clashing:
            filled = [
                field
                for field in self._stored_fields()
                if field.initial is not False and field.initial not in (None, "")
            ]
            self._show_clash(None, "; ".join(f"{field.label}: {field.stored_in_words()}" for field in filled) or "—")

    def _show_clash(self, field_name: str | None, stored: str) -> None:
        message = _("While this page was open, this was changed to “%(value)s”. Send it again to replace that.")
        self.add_error(field_name, forms.ValidationError(message % {"value": stored}, code="changed_meanwhile"))

    def merge(self) -> None:
        """Validates again, against what is stored at this moment."""
        for cached, name in (self, "stored_values"), *((field, "initial") for field in self):
            vars(cached).pop(name, None)
        self.full_clean()
        if self.errors:
            raise Conflict(_("Nothing is saved yet. See the marked fields."), code="changed_meanwhile")
        if attempt := self.attempt:
            edited = (field for field in self._stored_fields() if field.is_edited)
            attempt.saved |= {field.html_name: attempt.seal(field.sent_fingerprint) for field in edited}

    def _stored_fields(self) -> list[_MergedField]:
        return [field for field in self if isinstance(field, _MergedField) and field.name in self.stored_values]


class RowEditForm(EditForm, RowForm):
    """Edits a row's columns. Without a row it is a plain form for a new one."""

    def stored(self) -> dict[str, Any]:
        row = type(self.instance)._default_manager.filter(pk=self.instance.pk).first() if self.instance.pk else None
        return {name: getattr(row, name) for name in self.fields if hasattr(row, name)} if row else {}
