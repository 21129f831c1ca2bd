"""Walks the whole site against who_may.txt. A new route fails here until it is listed there."""

import json
import re

import pytest
from django.http import HttpResponse

from desk.models import SignUp
from gameplay.models import Game
from gameplay.online.models import Seat
from tests.access.world import ROLES, holder_of, starred, who_may
from tests.site_map import address_of, filling_of, methods_of, routes
from tournaments.models import Table, Team

WHO_MAY = who_may()
ROUTES = list(routes())
LISTED = [
    (method, pattern, WHO_MAY[method, starred(pattern)])
    for pattern, view in ROUTES
    for method in methods_of(view)
    if (method, starred(pattern)) in WHO_MAY
]
# In a public tournament a guest is as the public is, and the owner as any rival.
WALKS = [(role, False) for role in ROLES] + [
    pytest.param(role, True, marks=[] if role == "public" else pytest.mark.any_database)
    for role in ROLES
    if role not in ("guest", "owner")
]
FORM = re.compile(r'<form[^>]* method="post".*?</form>', re.S)


@pytest.fixture(autouse=True)
def _no_backup_is_made(monkeypatch):
    """It needs a database that is not in the middle of a transaction, and has tests of its own."""
    for module in "files.api", "files.pages.files":
        monkeypatch.setattr(f"{module}.backup_download", HttpResponse)


def let_in(heading, public):
    if heading == ["anyone"] or (heading == ["viewers"] and public):
        return ROLES
    return ("referee", "director") if heading == ["viewers"] else heading


def is_worth_trying(role, public, pattern, heading, unlisted):
    """Drawing pages takes most of the time, so each is drawn only as often as can show something new."""
    if let_in(heading, public) == ROLES:
        return role == "public" or (role == "rival" and not (unlisted or pattern.startswith("/t/")))
    if role in let_in(heading, public):
        if pattern.startswith("/t/") and unlisted:
            return False
        return not public or "/api/" in pattern
    return True


def bars_to_framing(headers):
    return headers.get("X-Frame-Options"), "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def assert_none(faults):
    faults = list(faults)
    assert not faults, "\n".join(faults)


def test_every_route_has_a_row_and_every_row_a_route():
    listed = {(method, starred(pattern)) for method, pattern, _heading in LISTED}
    assert_none(f"no route for {method} {route}" for method, route in WHO_MAY.keys() - listed)
    for pattern, view in ROUTES:
        has_row = [(method, starred(pattern)) in listed for method in methods_of(view)]
        # A page does not say which methods it takes. The walk shows that one without a row does nothing.
        assert all(has_row) if hasattr(view, "cls") else any(has_row), f"Add {starred(pattern)} to who_may.txt"
    assert {word for heading in WHO_MAY.values() for word in heading} == {*ROLES, "anyone", "viewers"} - {"public"}


@pytest.mark.parametrize(("role", "public"), WALKS, ids=lambda each: {False: "private", True: "public"}.get(each))
def test_a_role_is_let_in_where_the_table_says_and_nowhere_else(world, role, public):
    """Those with an account call the API with their session in one walk, and with their token in the other."""
    world.cup.update(public=public)
    secrets = {*Table.objects.values_list("code", flat=True), *Team.objects.values_list("link_key", flat=True)}
    secrets = (secrets | {*Seat.objects.values_list("key", flat=True)}) - {world.secrets.get(role)}
    secrets |= {*SignUp.objects.values_list("contact", flat=True)}
    secrets |= set() if role == "guest" else {*SignUp.objects.values_list("key", flat=True)}

    def faults_at(method, pattern):
        heading = WHO_MAY.get((method, starred(pattern)))
        reading = WHO_MAY.get(("GET", starred(pattern)), [])
        may = role in let_in(reading if heading is None else heading, public)
        if not is_worth_trying(role, public, pattern, reading if heading is None else heading, heading is None):
            return
        address = world.address(role, pattern)
        tried = world.attempt(role, method, address, by_token=public and "/api/" in pattern)
        refused = tried.turned_away or tried.status == 405
        if tried.status >= 500 or (refused if heading is not None and may else not (may or refused)):
            yield f"answers {tried.status}"
        if tried.changed and (refused or tried.status >= 400 or heading is None or method == "GET"):
            yield f"answers {tried.status} and changes something"
        if role != "director" and any(secret in tried.text for secret in secrets):
            yield "shows a secret"
        if not (public or role in ("referee", "director", holder_of(pattern))) and re.search(r"\bCup\b", tried.text):
            yield "names the private tournament"
        if any("csrfmiddlewaretoken" not in form for form in FORM.findall(tried.text)):
            yield "has a form without a CSRF token"
        is_for_frames = public and starred(pattern) == "/t/*/embed/" and tried.status == 200
        if bars_to_framing(tried.headers) != ((None, False) if is_for_frames else ("DENY", True)):
            yield "cannot be framed" if is_for_frames else "can be framed"

    assert_none(
        f"{method} {pattern} {fault}"
        for pattern, view in ROUTES
        for method in methods_of(view)
        for fault in faults_at(method, pattern)
    )


def test_no_other_method_changes_anything_or_gets_past_a_guard(world):
    world.cup.update(public=False)
    faults = []
    for pattern, view in ROUTES:
        is_open = "anyone" in WHO_MAY.get(("GET", starred(pattern)), [])
        for method in sorted({"PUT", "PATCH", "DELETE"} - set(methods_of(view)))[:1]:
            tried = world.attempt("rival", method, world.address("rival", pattern))
            may = is_open or "rival" in WHO_MAY.get(("GET", starred(pattern)), [])
            if tried.changed or not (may or tried.turned_away or tried.status == 405):
                faults.append(f"{method} {pattern} answers {tried.status}")
    assert_none(faults)


def test_an_id_of_another_tournament_names_nothing_under_ones_own(world):
    """Each id in turn, as whoever may use the route. The other tournament is public, so it is not hidden anyway."""
    faults = []
    for method, pattern, _heading in LISTED:
        filling, foreign = filling_of(pattern, world.own), filling_of(pattern, world.foreign)
        ids = [name for name in filling if name.endswith("id")] if len(filling) > 1 else []
        for name in ids[1:] if pattern.startswith("/api/v1/games/") else ids:
            role = holder_of(pattern) or "director"
            tried = world.attempt(role, method, world.address(role, pattern, **{name: foreign[name]}))
            # A page may instead lead back to its list, and say that the thing is gone.
            if tried.changed or not (tried.turned_away or tried.status == 302):
                faults.append(f"{method} {pattern} answers {tried.status} to a foreign {name}")
    assert_none(faults)


def test_a_code_a_link_and_a_referee_reach_no_other_table_or_team(world):
    here = Game.objects.get(uuid=world.own["uuid"])
    elsewhere = Game.objects.filter(match=here.match).exclude(table=here.table).first()
    resting = world.cup.get().teams.exclude(pk__in=[here.match.home_id, here.match.away_id]).get()
    others = {
        "code": [{"uuid": elsewhere.uuid}, {"code": world.foreign["code"]}],
        "link": [{"key": resting.link_key}, filling_of("/team/<key>/", world.foreign)],
        "referee": [{"number": elsewhere.table, "uuid": elsewhere.uuid, "game_id": elsewhere.pk}, {"slug": "other"}],
    }
    faults = []
    for method, pattern, heading in LISTED:
        filling = filling_of(pattern, world.own)
        # With the secret alone, the address would simply be the other's own.
        if heading == ["referee", "director"] or (heading in (["code"], ["link"]) and len(filling) > 1):
            for other in (other for other in others[heading[0]] if other.keys() & filling.keys()):
                tried = world.attempt(heading[0], method, world.address(heading[0], pattern, **other))
                if tried.changed or not tried.turned_away:
                    faults.append(f"{method} {pattern} answers {tried.status} with {other}")
    assert_none(faults)


def test_an_id_of_another_tournament_in_a_body_is_refused(world):
    own, foreign = world.own, world.foreign
    cup, link = "/api/v1/tournaments/<slug>/", "/api/v1/team-links/<key>/"
    team, game, player = foreign["team_id"], foreign["game_id"], foreign["player_id"]
    calls = [
        ("POST", cup + "rounds/", {"number": 3, "matches": [[own["team_id"], team]]}),
        ("PUT", cup + "rounds/<number>/draft/", {"matches": [[own["team_id"], team]]}),
        ("POST", cup + "rounds/<number>/pair/", {"teams": [own["team_id"], team]}),
        ("POST", cup + "rounds/<number>/draft/swap/", {"teams": [own["team_id"], team]}),
        ("POST", cup + "rounds/<number>/draft/pair/", {"teams": [own["team_id"], team]}),
        ("POST", cup + "rounds/<number>/draft/leave-out/", {"team": team}),
        ("POST", cup + "rounds/<number>/draft/move/", {"team": team, "first_table": 1}),
        ("PUT", cup + "seeds/", {"teams": [team]}),
        ("POST", cup + "teams/<team_id>/substitute/", {"leaving": player, "name": "Eva"}),
        ("POST", cup + "teams/<team_id>/substitute/", {"leaving": own["player_id"], "reserve": player}),
        ("POST", cup + "alerts/<alert_id>/settle/", {"game": game}),
        ("POST", "/api/v1/games/<game_id>/swap/", {"game": game, "reason": "Mixed up"}),
        ("POST", "/api/v1/tournaments/", {"name": "Copy", "copy_of": "other", "with_teams": True}),
        ("PATCH", link + "matches/<match_id>/", {"games": [{"id": game, "score": [100, 0]}]}),
        ("PATCH", link + "matches/<match_id>/", {"away": [player] * 4}),
    ]
    # So that the captains may report the match.
    Game.objects.get(pk=own["game_id"]).match.round.matches.update(venue="Club")
    faults = []
    for method, pattern, body in calls:
        tried = world.attempt("director", method, address_of(pattern, own), json.dumps(body))
        if tried.changed or tried.status not in (400, 403, 409):
            faults.append(f"{method} {pattern} answers {tried.status}")
    assert_none(faults)


def test_a_pads_entry_for_another_tournaments_game_only_reaches_its_own_desk(world):
    """To this tournament it is a game that is gone, and such an entry is kept so that no hand is lost."""
    entry = {"key": "k", "kind": "walkover", "game": str(world.foreign["uuid"]), "absent": "home", "was": [0, 0]}
    assert (
        world.clients["code"]
        .post(f"/api/v1/pads/{world.own['code']}/entries/", entry, "application/json")
        .json()["outcome"]
        == "kept"
    )
    assert (world.cup.get().alerts.get(key="k").game, Game.objects.get(uuid=entry["game"]).absent) == (None, "")


def test_a_session_changes_nothing_without_its_csrf_token(world):
    """A call that takes a code or a key never reads the session, and nor does starting a practice game."""
    faults = []
    for method, pattern, heading in LISTED:
        takes_session = not re.match("/api/v1/(pads|team-links|entry-links|seats|practice|mirrors/mine)/", pattern)
        if method != "GET" and takes_session:
            role = "owner" if heading == ["owner"] else "director"
            tried = world.attempt(role, method, address_of(pattern, world.own), csrf=True)
            is_for_csrf = "CSRF" in tried.text or "/api/" not in pattern
            if tried.changed or tried.status != 403 or not is_for_csrf:
                faults.append(f"{method} {pattern} answers {tried.status}")
    assert_none(faults)


def test_a_session_with_its_csrf_token_and_a_token_alone_both_write(world):
    call = ("director", "POST", "/api/v1/tournaments/cup/announcements/", '{"text": "Dinner"}')
    proof = {"HTTP_X_CSRFTOKEN": "a" * 32}
    world.clients["director"].cookies["csrftoken"] = "a" * 32
    assert world.attempt(*call, csrf=True, **proof).changed
    assert world.attempt(*call, csrf=True, by_token=True).changed
    assert world.attempt(*call, csrf=True, HTTP_ORIGIN="http://elsewhere.example", **proof).status == 403


def test_no_page_passes_its_secret_on_in_a_referrer(world):
    """`strict-origin` sends no path. Nothing on the page may overrule it, or lead to another site."""
    addresses = [
        (holder_of(pattern), address_of(pattern, world.own))
        for method, pattern, _heading in LISTED
        if method == "GET" and holder_of(pattern)
    ]
    addresses += [("public", f"/login/?next={address_of('/join/<key>/', world.own)}"), ("public", "/play/wrong/")]
    for role, address in addresses:
        tried = world.attempt(role, "GET", address)
        assert tried.headers["Referrer-Policy"] == "strict-origin", address
        assert "referrer" not in tried.text.lower(), address
        assert not re.search(r'(href|src|action)="(\w+:)?//(?!testserver/)', tried.text), address


@pytest.mark.parametrize("odd", ["9" * 30, "%00"], ids=["too large for the database", "NUL"])
def test_an_odd_blank_names_nothing(world, odd):
    faults = []
    for method, pattern, heading in LISTED:
        role = "owner" if heading == ["owner"] else "director"
        for name in re.findall(r"<int:(\w+)>" if odd.isdigit() else r"<str:(\w+)>", pattern):
            tried = world.attempt(role, method, address_of(pattern, world.own, **{name: odd}))
            if tried.status >= 500:
                faults.append(f"{method} {pattern} answers {tried.status} to its {name}")
    assert_none(faults)
