"""Every route of the site, and a tournament that has something to put into each of their blanks."""

import re

from django.urls import URLResolver, get_resolver

from desk.files.uploads import keep_upload
from desk.models import Upload
from desk.people.roles import invite
from desk.rounds.publishing import draft_round
from gameplay.models import Game, Hand, Penalty
from tests import builders
from tests.desk.files.events import with_everything
from tournaments.models import Role

BLANK = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix=""):
    """Each as its pattern and its view."""
    for route in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(route, URLResolver):
            yield from routes(route.url_patterns, prefix + str(route.pattern))
        else:
            yield prefix + str(route.pattern), route.callback


def methods_of(view):
    """A page reads with GET and changes with POST. A call says what it takes."""
    if not hasattr(view, "cls"):
        return ["get", "post"]
    return [method for method in ("get", "post", "put", "patch", "delete") if hasattr(view.cls, method)]


def blanks_of_a_full_tournament():
    """Under `where`, what stands in the routes that need a draft, an import or a game of a certain kind."""
    cup, by = with_everything(), builders.director()
    draft_round(cup.pk, 3, by)
    team, other = cup.teams.all()[:2]
    penalty = Penalty.objects.current().last()
    game = Game.objects.get(pk=penalty.game_id)
    waiting = Game.objects.get(state=Game.State.WAITING)
    builders.api_as(builders.DIRECTOR).post(f"/api/v1/games/{waiting.pk}/online/", {"bots": []})
    recorded = next(hand for hand in Hand.objects.current() if "record" in hand.entry)
    return {
        "where": {
            "/draft/": {"number": 3},
            "/(imports|sheets)/": {"upload_id": keep_upload(cup, Upload.Kind.SHEETS, b"", by).pk},
            "/(online|table)/": {"game_id": waiting.pk, "uuid": waiting.uuid, "number": waiting.table},
            "/hands/<": {"game_id": recorded.game_id, "number": recorded.number},
        },
        "slug": cup.slug,
        "number": 1,
        "team_id": team.pk,
        "other_id": other.pk,
        "player_id": team.lineup[0].pk,
        "adjustment_id": team.adjustments.get().pk,
        "match_id": game.match_id,
        "game_id": game.pk,
        "uuid": game.uuid,
        "penalty_id": penalty.pk,
        "alert_id": cup.alerts.first().pk,
        "announcement_id": cup.announcements.get().pk,
        "user_id": by.number,
        "invitation_id": invite(cup.pk, Role.Kind.REFEREE, by)[0].pk,
        "upload_id": keep_upload(cup, Upload.Kind.ROSTER, b"team,player\nSur,Ana\n", by).pk,
        "file": "archive.json",
    }


def address_of(pattern, blanks):
    unknown = set(BLANK.findall(pattern)) - set(blanks)
    assert not unknown, f"Say what stands for {unknown} in {pattern}"
    for part, special in blanks["where"].items():
        if re.search(part, pattern):
            blanks = blanks | special
    return "/" + BLANK.sub(lambda blank: str(blanks[blank[1]]), pattern)
