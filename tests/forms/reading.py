"""Reads the forms of a page, and sends them as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class PageForm:
    address: str
    values: dict = field(default_factory=dict)
    # Each as its name and its value. A button without a name has "".
    buttons: list = field(default_factory=list)

    def send(self, client, press="", **typed):
        """`press` is a button's name, or `name=value`. None unticks a box."""
        name, value = self.button(press)
        data = self.values | ({name: value} if name else {}) | typed
        for each in data.values():
            getattr(each, "seek", int)(0)
        return client.post(self.address, {name: value for name, value in data.items() if value is not None})

    def button(self, press):
        return next((button for button in self.buttons if press in (button[0], "=".join(button))), None)


class _Reader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self.form, self.select, self.textarea = address, [], None, None, None

    def handle_starttag(self, tag, attributes):
        told = dict(attributes)
        if tag == "form" and told.get("method") == "post":
            self.form = PageForm(urljoin(self.address, told.get("action", "")))
            self.forms.append(self.form)
        if self.form is None:
            return
        values, name = self.form.values, None if "disabled" in told else told.get("name")
        if tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in told or self.select not in values):
            values[self.select] = [told["value"]]
        elif tag == "textarea" and name:
            self.textarea, values[name] = name, [""]
        elif tag == "button" and told.get("type") != "button" and "disabled" not in told:
            self.form.buttons.append((name or "", told.get("value", "")))
        elif tag == "input" and name and told.get("type") != "file":
            is_ticked = told.get("type") in ("checkbox", "radio")
            if not is_ticked or "checked" in told:
                values.setdefault(name, []).append(told.get("value", "on" if is_ticked else ""))

    def handle_data(self, data):
        if self.textarea:
            self.form.values[self.textarea] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag == "textarea":
            self.textarea = None


def forms_on(page):
    reader = _Reader(page.wsgi_request.get_full_path())
    reader.feed(page.text)
    return reader.forms


def form_with(page, press):
    """Returns the last form that has this button, which is never the header's."""
    return [form for form in forms_on(page) if form.button(press)][-1]
