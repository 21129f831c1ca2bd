"""Every route of the site, and a tournament that has something to put into each of their blanks."""

import re

from django.urls import URLResolver, get_resolver

import domino
from desk.models import Upload
from desk.rounds.publishing import draft_round
from desk.setup.tournaments import change_settings
from desk.staff.roles import invite
from files.uploads import keep_upload
from gameplay.models import Game, Hand, Penalty
from gameplay.online.arrangements import Arrangement, put_on_screen
from gameplay.online.links import seat_with
from gameplay.online.models import OnlineTable, Seat
from gameplay.online.plays import play_tile
from gameplay.online.practice import start_practice, take_seat
from gameplay.pad.entries import pass_to_desk
from publishing.models import Mirror
from seasons.desk.directors import add_director
from seasons.desk.event_list import put_event
from seasons.desk.lifecycle import create_season
from seasons.register.decisions import confirm_person
from tests import builders
from tests.files.events import with_everything
from tournaments.accounts.credentials import director_named, new_setup_key, new_token
from tournaments.actors import Actor, ActorKind
from tournaments.models import Role, Table, User

BLANK = re.compile(r"<(?:\w+:)?(\w+)>|\{(\w+)\}")
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def routes(patterns=None, prefix="/"):
    """Each as its pattern and its view."""
    for route in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(route, URLResolver):
            yield from routes(route.url_patterns, prefix + str(route.pattern))
        else:
            yield prefix + str(route.pattern), route.callback


def methods_of(view):
    """A page reads with GET and changes with POST. A call says what it takes."""
    if not hasattr(view, "cls"):
        return ["GET", "POST"]
    return [method for method in METHODS if hasattr(view.cls, method.lower())]


def blanks_of_a_full_tournament():
    """Under `where`, what stands in the routes that need a draft, an import, a secret or a game of a certain kind."""
    cup, by = with_everything(), builders.director()
    draft_round(cup.pk, 3, by)
    penalty = Penalty.objects.current().filter(game__match__round__tournament=cup).last()
    game = Game.objects.get(pk=penalty.game_id)
    team, other = game.match.home, game.match.away
    on_screen = Game.objects.get(match__round__tournament=cup, state=Game.State.WAITING)
    put_on_screen(on_screen.pk, Arrangement(), Actor(ActorKind.TABLE, on_screen.table))
    seats = _play_a_hand(OnlineTable.objects.get(game=on_screen))
    referee = User.objects.create(username=f"Árbitra {cup.pk}")
    cup.roles.create(user=referee, kind=Role.Kind.REFEREE, tables=[on_screen.table])
    invitation, invitation_key = invite(cup.pk, Role.Kind.REFEREE, by)
    table = Table.objects.get(tournament=cup, number=on_screen.table)
    kept = {"key": "kept", "kind": "hand", "game": str(on_screen.uuid), "number": 2, "end": "block", "pips": [9, 21]}
    pass_to_desk(table, kept, Actor(ActorKind.TABLE, table.number))
    disputed = Game.objects.get(match__round__tournament=cup, disputed=True)
    change_settings(cup.pk, {"sign_up": True}, by)
    entry = cup.sign_ups.create(number=1, name="Waiting", players=[["Ana", "7"]], contact="ana@club.example")
    season = create_season({"name": f"Year {cup.pk}"}, by)
    put_event(season.pk, cup.pk, by)
    played = builders.tournament(2, slug=f"played-{cup.pk}", name="Played", pairs_per_team=1)
    (final,) = builders.games_of(builders.play_round(builders.next_round(played)))
    put_event(season.pk, played.pk, by)
    person = f"p{team.lineup[0].pk}"
    Mirror.objects.create(tournament=cup, url="https://mirror.invalid", key="k", language="en", stopped=True)
    return {
        "where": {
            "/(entry|entry-links)/": {"key": entry.key},
            "/grid/": {"number": 2},
            "/draft/": {"number": 3},
            "/(imports|sheets)/": {"upload_id": keep_upload(cup, Upload.Kind.SHEETS, b"", by).pk},
            "/(online|table|pad|referee)/": {"game_id": on_screen.pk, "number": on_screen.table},
            "/hands/[<{]": {"game_id": on_screen.pk, "number": Hand.objects.get(game=on_screen).number},
            "/v1/games/.*/(confirm|dispute)/": {"game_id": disputed.pk},
            "/language/": {"code": "en"},
            "/setup/": {"key": new_setup_key()},
            "/join/": {"key": invitation_key},
            "/(team|team-links)/": {"key": other.link_key},
            "/team-links/.*/matches/": {"key": team.link_key},
            "/(play|seats)/[<{]": {"key": seats[0].key},
            "/practice/": {"key": _practice_table().key},
        },
        "slug": cup.slug,
        "number": 1,
        "code": table.code,
        "team_id": team.pk,
        "other_id": other.pk,
        "player_id": team.lineup[0].pk,
        "adjustment_id": team.adjustments.create(round_number=1, points=5, reason="Fair play", entered_by=str(by)).pk,
        "suspension_id": team.lineup[0].suspensions.get().pk,
        "match_id": game.match_id,
        "game_id": game.pk,
        "uuid": on_screen.uuid,
        "entry_id": entry.pk,
        "penalty_id": penalty.pk,
        "alert_id": cup.alerts.get(key="kept").pk,
        "announcement_id": cup.announcements.get().pk,
        "logo_id": cup.logos.get(sponsor=True).uuid,
        "user_id": referee.pk,
        "token_id": new_token(director_named(builders.DIRECTOR))[0].pk,
        "invitation_id": invitation.pk,
        "upload_id": keep_upload(cup, Upload.Kind.ROSTER, b"team,player\nSur,Ana\n", by).pk,
        "file": "archive.json",
        "name": "chosen",
        "page": "referees",
        "stem": "mesa",
        "extension": "pdf",
        "season": season.slug,
        "person": person,
        "played": played.slug,
        "person_id": final.seat_0_id,
        "ranking_file": "people.csv",
        "decision_id": confirm_person(season.pk, person, by).pk,
        "director_id": add_director(season.pk, User.objects.create(username=f"Vocal {cup.pk}").username, by).pk,
    }


def _practice_table():
    table = start_practice(domino.rules_for("internacional"), "club", friends=True, address="127.0.0.1").table
    _play_a_hand(table)
    return table


def _play_a_hand(table):
    while OnlineTable.objects.get(pk=table.pk).awaited:
        take_seat(table.pk)
    seats = list(Seat.objects.filter(table=table))
    table.refresh_from_db()
    while not table.hand_scores:
        hand = table.hand()
        play_tile(seat_with(seats[hand.turn].key), hand.legal[0])
        table.refresh_from_db()
    return seats


def filling_of(pattern, blanks):
    """What stands in each blank of a route, or of a path of the OpenAPI schema."""
    for part, special in blanks["where"].items():
        if re.search(part, pattern):
            blanks = blanks | special
    names = [route or schema for route, schema in BLANK.findall(pattern)]
    assert set(names) <= set(blanks), f"Say in site_map.py what stands for {set(names) - set(blanks)} in {pattern}"
    return {name: blanks[name] for name in names}


def address_of(pattern, blanks, **instead):
    filling = filling_of(pattern, blanks) | instead
    return BLANK.sub(lambda blank: str(filling[blank[1] or blank[2]]), pattern)
