"""Two full tournaments, somebody in each role, and a way to try a request and take it back."""

import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from seasons.models import Season
from tests import builders
from tests.site_map import BLANK, address_of, blanks_of_a_full_tournament, filling_of
from tournaments.accounts.credentials import director_named, new_token, set_password
from tournaments.models import Role, Tournament, User

ROLES = ("public", "code", "link", "seat", "guest", "referee", "rival", "owner", "director")
# The role that holds the secret in such an address.
HOLDERS = {
    "code": "^/(p|api/v1/pads)/<",
    "link": "/(team|team-links)/<",
    "seat": "/(play|seats)/<",
    "guest": "/(join|practice|setup|entry|entry-links)/<",
}
WRITING = re.compile(r"\s*(INSERT|UPDATE|DELETE)")


def who_may():
    """The table, as {(method, route): the words of its heading}."""
    table = {}
    for line in Path(__file__).with_name("who_may.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]").split()
        elif line and not line.startswith("#"):
            *methods, route = line.split()
            for method in methods:
                assert (method, route) not in table, f"{method} {route} is listed twice"
                table[method, route] = heading
    return table


def starred(pattern):
    return BLANK.sub("*", pattern)


def holder_of(pattern):
    return next((role for role, address in HOLDERS.items() if re.search(address, pattern)), None)


@dataclass
class Attempt:
    status: int
    headers: dict
    text: str
    # The database tables that it changed.
    changed: list

    @property
    def turned_away(self):
        return self.status in (401, 403, 404, 429) or self.headers.get("Location", "").startswith("/login/")


class World:
    def __init__(self):
        owner = director_named("Owner")
        set_password(owner, "seis doble 66")
        self.foreign = blanks_of_a_full_tournament() | {"slug": "other"}
        rival = director_named("Rival")
        Tournament.objects.filter(slug="cup").update(slug="other", name="Another")
        Role.objects.filter(kind=Role.Kind.DIRECTOR).update(user=rival)
        Season.objects.get().directors.set([rival])
        self.foreign["token_id"] = new_token(rival)[0].pk
        self.own = blanks_of_a_full_tournament()
        self.cup = Tournament.objects.filter(slug=self.own["slug"])
        users = {
            "referee": User.objects.get(pk=self.own["user_id"]),
            "rival": rival,
            "owner": owner,
            "director": director_named(builders.DIRECTOR),
        }
        self.tokens = {role: new_token(user)[1] for role, user in users.items()}
        self.secrets = {
            "code": self.own["code"],
            "link": filling_of("/team/<key>/", self.own)["key"],
            "seat": filling_of("/play/<key>/", self.own)["key"],
        }
        self.clients = {role: Client(False, False, REMOTE_ADDR=f"127.0.0.{n}") for n, role in enumerate(ROLES, 1)}
        for role, user in users.items():
            self.clients[role].force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        # Opening a pad leaves a cookie, which must open nothing else.
        self.clients["code"].get(f"/api/v1/pads/{self.own['code']}/")

    def address(self, role, pattern, **instead):
        """A role that lacks the secret for an address tries the one that it has."""
        if holder_of(pattern) not in (None, role):
            instead = dict.fromkeys(("key", "code"), self.secrets.get(role, "CCCCCCCC")) | instead
        return address_of(pattern, self.own, **instead)

    def attempt(self, role, method, address, body="{}", *, by_token=False, csrf=False, **headers):
        client = self.clients[role]
        cookies, client.handler.enforce_csrf_checks = deepcopy(client.cookies), csrf
        if by_token and role in self.tokens:
            client.cookies.clear()
            headers["HTTP_AUTHORIZATION"] = f"Token {self.tokens[role]}"
        with taken_back() as changes:
            kind = "application/json" if "/api/" in address else "application/x-www-form-urlencoded"
            answer = client.generic(method, address, "" if method == "GET" else body, kind, **headers)
            text = answer.getvalue().decode(errors="replace")
        client.cookies = cookies
        return Attempt(answer.status_code, answer.headers, text, changes)


@contextmanager
def taken_back():
    """Undoes what is done within. Afterwards the list holds the tables that had changed."""
    changes, writes = [], []

    def note(execute, sql, *rest):
        if WRITING.match(sql):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            yield changes
        after = _contents() if writes else None
        transaction.set_rollback(True)
    if after:
        changes += [table for table, rows in _contents().items() if rows != after[table]]


def _contents():
    contents = {}
    with connection.cursor() as cursor:
        for table in (model._meta.db_table for model in apps.get_models()):
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
            contents[table] = cursor.fetchall()
    return contents
