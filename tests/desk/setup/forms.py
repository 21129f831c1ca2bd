"""Reads a page's form as a browser would send it."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.buttons, self.select = {}, {}, None

    def handle_starttag(self, tag, attributes):
        told = dict(attributes)
        name = None if "disabled" in told else told.get("name")
        if tag == "select":
            self.select = name
        elif tag == "option" and self.select and ("selected" in told or self.select not in self.values):
            self.values[self.select] = [told["value"]]
        elif tag == "button" and name:
            self.buttons[name] = told.get("value", "")
        elif tag == "input" and name and (told["type"] != "checkbox" or "checked" in told):
            self.values.setdefault(name, []).append(told.get("value", "on" if told["type"] == "checkbox" else ""))


def send(client, page, press=None, **typed):
    """Sends the page's fields with `typed` over them. None unticks a box."""
    fields = _Fields()
    fields.feed(page.text)
    data = fields.values | typed | ({press: fields.buttons[press]} if press else {})
    return client.post(page.wsgi_request.get_full_path(), {name: v for name, v in data.items() if v is not None})


def sign_in(client, user):
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client
