"""A second installation on loopback, the line to it, and the comparison of what the public gets at each end."""

import json
import re
import sqlite3
from contextlib import closing
from itertools import product

import urllib3
from django.test import Client

from gameplay.models import Game, Hand
from publishing.mirror import wire
from publishing.mirror.allowed import KINDS
from publishing.mirror.pushing import push
from publishing.mirror.setting_up import start_mirror
from publishing.models import Fault, Mirror
from tests import builders
from tests.access.world import starred, who_may
from tests.site_map import BLANK, routes
from tournaments.accounts.credentials import director_named
from tournaments.models import Match

REAL_EXCHANGE = wire.exchange
# Each of the far end's tables counts its ids from a multiple of this, so that they can be told in any text.
ID_STEP = 1_000_000
FIRST_ID = 70 * ID_STEP
FAR_ID = re.compile(r"(?<![\d.])[78]\d{7}(?!\d)")
# Streams, the time of day, a hand under way on screen, the sign-up form, when the mirror last heard, and seasons.
NOT_COMPARED = re.compile("/(events|time|table|sign-up|heard)/$|season>")
OWN_NUMBERS = re.compile(r'(?<="revision":)\d+|(?<="id":)\d+(?=,"hand")')
OWN_TO_EACH_END = re.compile(
    r'<p id="mirror-state".*?</script>|<p id="sign-up">.*?</p>'
    r'|data-live-version="\w+"|(DTSTAMP|SEQUENCE):\w+',
    re.S,
)


class FarEnd:
    def __init__(self, installation):
        self.installation = installation
        self.token = installation.run("token", "Federación").stdout.split()[-1]
        self.database = next(installation.home.glob("*.sqlite3"))
        for place, kind in enumerate(KINDS.values()):
            self.query("DELETE FROM sqlite_sequence WHERE name = ?", kind.model._meta.db_table)
            self.query(
                "INSERT INTO sqlite_sequence VALUES (?, ?)", kind.model._meta.db_table, FIRST_ID + place * ID_STEP
            )
        installation.serve()
        self.url, self.pool = installation.address, urllib3.PoolManager(retries=False)

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(sql, values).fetchall()

    def get(self, path):
        return self.pool.request("GET", self.url + path)

    def start(self, cup):
        cup.refresh_from_db()
        start_mirror(cup, self.url, self.token, director_named(builders.DIRECTOR))

    def row_ids(self, cup):
        """By the name of the piece."""
        rows = "publishing_piece p JOIN tournaments_tournament t ON t.id = p.tournament_id"
        return dict(self.query(f"SELECT p.name, row_id FROM {rows} WHERE t.uuid = ? AND digest != ''", cup.uuid.hex))

    def differences(self, cup, addresses):
        """Quotes the two answers at each address where they differ in more than ids."""
        far_ids, near_ids = self.row_ids(cup), _near_ids(cup)
        to_near = {str(far_id): str(near_ids.get(name, name.split("/")[1])) for name, far_id in far_ids.items()}
        to_near[str(self.query("SELECT id FROM tournaments_tournament WHERE slug = ?", cup.slug)[0][0])] = str(cup.pk)
        visitor = Client(HTTP_HOST=self.url.removeprefix("http://"))
        for pattern, blanks in addresses:
            here = visitor.get(_filled(pattern, blanks, near_ids))
            there = self.get(_filled(pattern, blanks, far_ids))
            near, far = (_plain(body.decode(errors="replace")) for body in (here.content, there.data))
            far = FAR_ID.sub(lambda found: to_near.get(found[0], found[0]), far)
            if (here.status_code, near) != (there.status, far):
                start = max(next((at for at, letter in enumerate(near) if far[at : at + 1] != letter), 0) - 60, 0)
                yield f"{pattern}\n  {here.status_code} {near[start:][:200]}\n  {there.status} {far[start:][:200]}"


def _near_ids(cup):
    ids = {f"team/{number}": pk for number, pk in cup.teams.values_list("number", "pk")}
    ids |= {f"match/{pk}": pk for pk in Match.objects.filter(round__tournament=cup).values_list("pk", flat=True)}
    games = Game.objects.filter(match__round__tournament=cup)
    return ids | {f"game/{uuid}": pk for uuid, pk in games.values_list("uuid", "pk")}


def _filled(pattern, blanks, ids):
    return BLANK.sub(lambda blank: str(ids.get(blanks[blank[1]], blanks[blank[1]])), pattern)


def _plain(text):
    text = OWN_NUMBERS.sub("0", text)
    # PostgreSQL keeps an object's keys in an order of its own.
    if text.startswith(("{", "[")):
        text = json.dumps(json.loads(text), sort_keys=True, ensure_ascii=False, separators=(",", ":"))
    # A calendar folds its lines at a fixed length.
    return " ".join(OWN_TO_EACH_END.sub("", text.replace("\r\n ", "")).split())


def public_addresses(cup, chance, each=1):
    """Yields every route that a visitor may read, with up to `each` fillings. A new route is compared by itself."""
    cup.refresh_from_db()
    teams = [f"team/{team.number}" for team in cup.teams.all()]
    games = Game.objects.filter(match__round__tournament=cup)
    matches = Match.objects.filter(round__in=cup.round_set.published())
    replays = Hand.objects.current().filter(game__in=games, entry__has_key="record")
    choices = {
        "slug": [cup.slug],
        "number": range(1, cup.round_set.count() + 1),
        "team_id": teams,
        "other_id": teams,
        "match_id": [f"match/{match.pk}" for match in matches],
        "game_id": [f"game/{game.uuid}" for game in games.exclude(changed_at=None) or games],
        "logo_id": [logo.uuid for logo in cup.logos.all()],
    }
    table = who_may()
    for pattern, _view in routes():
        if table.get(("GET", starred(pattern))) == ["viewers"] and not NOT_COMPARED.search(pattern):
            names = [name for name, _in_schema in BLANK.findall(pattern)]
            fillings = [dict(zip(names, each, strict=True)) for each in product(*(choices[name] for name in names))]
            if "/hands/" in pattern:
                fillings = [{"slug": cup.slug, "game_id": f"game/{h.game.uuid}", "number": h.number} for h in replays]
            for blanks in chance.sample(fillings, min(each, len(fillings))):
                yield pattern, blanks


class CutLine:
    """Stands in for `wire.exchange`. It does to the next call what `mishap` says, and keeps all that it was given."""

    MISHAPS = ("lost", "answer lost", "repeated", "late")

    def __init__(self):
        self.mishap, self.calls, self.answers, self.delayed = None, [], [], []

    def __call__(self, *call):
        self.calls.append(call)
        mishap = None
        if call[0] == "POST":
            mishap, self.mishap = self.mishap, None
        if mishap == "late":
            self.delayed.append(call)
        if mishap in ("answer lost", "repeated"):
            REAL_EXCHANGE(*call)
        if mishap in ("lost", "answer lost", "late"):
            raise wire.Failure(Fault.UNREACHABLE)
        status, answer = REAL_EXCHANGE(*call)
        self.answers.append(answer)
        return status, answer

    def let_the_late_arrive(self):
        """Returns the status of each."""
        late, self.delayed = self.delayed, []
        return [REAL_EXCHANGE(*call)[0] for call in late]


def try_once(cup):
    push(Mirror.objects.get(tournament=cup).pk)
    return Mirror.objects.get(tournament=cup)


def catch_up(cup):
    while (mirror := try_once(cup)).more and not mirror.fault:
        pass
    assert (mirror.fault, mirror.detail) == ("", "")
