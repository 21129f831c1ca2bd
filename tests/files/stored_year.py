"""A made-up year with all that the cup of `events.with_everything` lacks, and how its figures are read."""

import json
from contextlib import contextmanager
from datetime import date, time
from decimal import Decimal
from unittest.mock import patch

from desk.calendar.cadence import Cadence
from desk.calendar.dating import date_rounds
from desk.discipline.suspensions import suspend
from desk.rounds.match_changes import plan_match
from desk.setup.finishing import delete_with_rounds
from desk.setup.starting_points import STARTING_POINTS
from desk.sign_ups import deciding
from desk.sign_ups.details import Details, Person
from desk.sign_ups.signing_up import sign_up
from desk.teams.entering import add_team
from files.logos.logo_changes import add_sponsor, set_logo
from gameplay.awards import award_match
from gameplay.match_results import enter_match_result
from gameplay.models import Sides
from publishing.mirror import receiving
from publishing.mirror.pushing import push
from publishing.mirror.setting_up import change_mirror, start_mirror
from publishing.models import Source
from seasons.desk.event_list import put_event
from seasons.desk.lifecycle import change_season
from seasons.register import decisions
from seasons.register.gathering import register_of
from seasons.register.members import change_member
from tests import builders, images
from tests.paths import CASES
from tests.seasons.rosters import event, key, season_of
from tournaments.accounts.credentials import director_named
from tournaments.models import Match
from tournaments.team_entries import PlayerEntry, TeamEntry

FOLDERS = sorted(CASES.glob("formats/*/year"))
STAMP = "0" * 32

# The calls whose answers are stored, each with its fields that are the same in any installation and on any day.
STANDINGS = "rank name played match_points games_won games_lost points points_against"
IN_A_LEAGUE = {
    "tournaments/liga/standings/": STANDINGS,
    "tournaments/liga/calendar/": "rounds number starts_at matches when where score",
    "tournaments/liga/teams/": "name club venue usual_day usual_time players licences",
    "tournaments/liga/logos/": "uuid sponsor name",
    "tournaments/liga/teams/{team}/suspensions/": "from_round to_round reason",
}
IN_A_SEASON = IN_A_LEAGUE | {
    "tournaments/solo/standings/": STANDINGS,
    "seasons/year/": "name place_points win_points attendance_points best tournaments slug weight",
    "seasons/year/standings/": "rank name club tags points events tournament place counts",
    "seasons/year/standings/clubs/": "rank name points",
    "seasons/year/members/": "name names licence club tags players tournament",
    "seasons/year/decisions/": "kind member other",
}
IN_A_BACKUP = IN_A_SEASON | {
    "tournaments/open/sign-ups/": "number key name club players licences contact state waiting_place paid",
    "tournaments/solo/mirror/": "url stopped links changes_behind fault",
    "tournaments/far/standings/": STANDINGS,
}


def figures(get, calls):
    """`get` gives the JSON at a path under /api/v1/."""
    team = get("tournaments/liga/teams/")[0]["id"]
    return {path: _only(fields.split(), get(path.format(team=team))) for path, fields in calls.items()}


def _only(fields, value):
    if isinstance(value, dict):
        return {name: _only(fields, each) for name, each in value.items() if name in fields}
    return [_only(fields, each) for each in value] if isinstance(value, list) else value


def league():
    """Norte beats Este by an award, and Sur 3-1 by phone. Sur and Este draw, with sheets."""
    teams = "Norte: José Pérez#7, Ana Gil, Luz Mota, Eva Paz", "Sur: Inés León, Tomás Díaz, Iván Reyes, Pilar Báez"
    settings = STARTING_POINTS["club_league"].settings | {"pairs_per_team": 2, "system": "round_robin"}
    cup = event("liga", *teams, "Este: Ramón Solís, Marta Peña, Óscar Vélez, Belén Ortiz", **settings)
    by, norte = builders.director(), cup.teams.first()
    cup.teams.filter(pk=norte.pk).update(venue="Bar Sol", usual_day=6, usual_time="17:30")
    date_rounds(cup.pk, Cadence(date(2026, 3, 6), time(20, 30), every=2), by)
    set_logo(cup.pk, images.plain("red"), by)
    add_sponsor(cup.pk, "Café Luna", images.plain("blue"), by)
    suspend(cup.pk, norte.pk, norte.lineup[3].pk, by, reason="Insults", from_round=3)
    for match in Match.objects.filter(round__tournament=cup).exclude(away=None):
        at_home = match.home == norte
        if norte not in match.teams:
            plan_match(cup.pk, match.pk, {"venue": "Casino"}, by)
            for game, home in zip(match.games.all(), (200, 100, 200, 100), strict=True):
                builders.result(game, home, 300 - home)
        elif "Sur" in map(str, match.teams):
            enter_match_result(cup.pk, match.pk, (3, 1) if at_home else (1, 3), by)
        else:
            enter_match_result(cup.pk, match.pk, (2, 2), by)
            award_match(cup.pk, match.pk, Sides.HOME if at_home else Sides.AWAY, by, "No licence")
    return cup


def individual_event():
    cup = event("solo", **STARTING_POINTS["individual"].settings | {"rounds": 2})
    clubs = {"José Peres": "Norte", "Ana Gil": "Oeste", "Inés León": "Mar", "Tomás Días": "Mar", "Marta Peña": "Este"}
    for name, club in clubs.items():
        add_team(cup.pk, TeamEntry(name, [PlayerEntry(name)], club), builders.director())
    builders.play_round(builders.seated_round(cup, (1, 2, 3, 4), (5,)))
    builders.play_round(builders.seated_round(cup, (1, 5, 2, 3), (4,)))
    return cup


def season(*events):
    """It has a decision of each kind, typed details, and a person whom only last year knew."""
    by, last_year = builders.director(), season_of(event("old", "Mar: Rocío Acosta#5, Marta Peña"), name="Old")
    year = season_of(*events, earlier=last_year)
    change_season(year.pk, {"win_points": 2, "attendance_points": 1, "best": 1}, by)
    put_event(year.pk, events[0].pk, by, Decimal("1.5"))
    decisions.join_people(year.pk, key(year, "José Pérez"), key(year, "José Peres"), by)
    decisions.keep_apart(year.pk, key(year, "Tomás Díaz"), key(year, "Tomás Días"), by)
    decisions.confirm_person(year.pk, key(year, "Inés León"), by)
    change_member(year.pk, key(year, "Inés León"), {"club": "Sur", "tags": ["u21"]}, by)
    ana = register_of(year).find(key(year, "Ana Gil"))
    decisions.part_person(year.pk, ana.key, [ana.appearances[-1].player_id], by)
    return year


def sign_ups():
    """One is accepted and has paid, one is refused, one has the last place and one waits."""
    cup, by = event("open", sign_up=True, most_teams=2), builders.director()
    entries = [
        Details(name, (Person(f"{name} a", name[::-1]), Person(f"{name} b"))) for name in ("Uno", "Dos", "Tres", "Seis")
    ]
    ids = [sign_up(cup.pk, each, f"{each.name}@example.org")[0].entry.pk for each in entries]
    deciding.accept_entry(cup.pk, ids[0], by)
    deciding.mark_paid(cup.pk, ids[0], True, by)
    deciding.refuse_entry(cup.pk, ids[1], by)


def mirror_elsewhere(cup):
    """It is stopped, so that a server on this database calls nobody."""
    with _mirrored(cup):
        change_mirror(cup.pk, builders.director(), stopped=True)


def mirror_here():
    """Returns its key, and the push that comes next, in which its only game has ended 200 to 120."""
    cup = event("far", "Norte: A, B", "Sur: C, D")
    [game] = builders.games_of(builders.next_round(cup))
    with _mirrored(cup) as pushes:
        builders.result(game, 200, 120)
        push(cup.mirror.pk)
    delete_with_rounds(cup)
    with patch.object(receiving, "_stamp", lambda: STAMP):
        mirror_key = receiving.make_mirror(director_named(builders.DIRECTOR), "", cup.uuid, "far", "Far", "")
        receiving.take_push(Source.objects.get(), pushes[0])
    return mirror_key, pushes[1]


@contextmanager
def _mirrored(cup):
    """Stands in for the other installation, and yields the pushes that it is sent."""
    pushes = []

    def answer(method, url, headers, body):
        if method == "POST" and url.endswith("/mine/"):
            pushes.append(body)
        return 200, json.dumps({"key": "0" * 64, "stamp": STAMP, "whole": True, "pieces": {}}).encode()

    with patch("publishing.mirror.wire.exchange", answer):
        start_mirror(cup, "https://mirror.invalid", "token", director_named(builders.DIRECTOR))
        push(cup.mirror.pk)
        yield pushes
