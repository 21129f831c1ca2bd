"""The states in which the site shows each of its forms. A scene returns what stands in the blanks of an address."""

import io

from openpyxl import Workbook

import domino
from desk.announcements.announcing import announce
from desk.discipline.suspensions import suspend
from desk.models import Upload
from desk.rounds.match_changes import mark_absent
from desk.rounds.publishing import draft_round
from desk.rounds.seat_changes import mark_player_absent
from desk.setup.finishing import finish_tournament
from desk.sign_ups.deciding import mark_paid, refuse_entry
from desk.sign_ups.details import Details, Person
from desk.sign_ups.signing_up import sign_up
from desk.staff.roles import invite
from desk.teams.adjustments import adjust
from desk.teams.entering import change_team
from desk.teams.players import add_reserve
from desk.teams.withdrawals import withdraw_team
from files.logos.logo_changes import add_sponsor, set_logo
from files.uploads import keep_upload, start_import
from files.writing.downloads import write_file
from gameplay.awards import award_match
from gameplay.clocks import start_clock
from gameplay.confirmation import dispute_game
from gameplay.match_results import enter_match_result
from gameplay.online import arrangements
from gameplay.online.practice import start_practice
from gameplay.pad.entries import receive
from gameplay.penalties import PenaltyEntry, give_penalty
from gameplay.seating import add_deciding_game
from publishing.mirror.setting_up import change_mirror
from publishing.models import Mirror
from tests import builders, images
from tests.builders import director
from tournaments.accounts.credentials import director_named, new_setup_key, new_token, set_password
from tournaments.actors import Actor, ActorKind
from tournaments.choices import Absent
from tournaments.models import Role, User
from tournaments.team_entries import PlayerEntry, TeamEntry

PASSWORD = "seis doble 66"


def nothing():
    return {}


def mirrored(**changes):
    cup = builders.tournament(0)
    Mirror.objects.create(tournament=cup, url="https://mirror.invalid", key="k", language="en")
    change_mirror(cup.pk, director(), **changes)
    return {}


def mirror_stopped():
    return mirrored(stopped=True)


def links_lead_to_mirror():
    return mirrored(links=True)


def first_start():
    return {"key": new_setup_key()}


def accounts():
    owner = director_named(builders.DIRECTOR)
    set_password(owner, PASSWORD)
    new_token(owner)
    director_named("Rosa")
    User.objects.create(username="Pedro")
    return {}


def entered(teams=4, **settings):
    cup = builders.tournament(teams, **{"pairs_per_team": 1, "rounds": 2, **settings})
    first, *others = cup.teams.order_by("pk")
    return {"cup": cup, "team": first, "player": first.lineup[0], "second": others[0], "last": others[-1]}


def with_an_archive():
    scene = entered(2)
    return scene | {"archive": write_file(scene["cup"].pk, "archive.json")}


def with_people():
    scene = entered(2)
    cup = scene["cup"]
    referee = cup.roles.create(user=User.objects.create(username="Pedro"), kind=Role.Kind.REFEREE, tables=[1])
    cup.roles.create(user=director_named("Rosa"), kind=Role.Kind.DIRECTOR)
    announce(cup.pk, "Lunch is at two.", director())
    return scene | {"referee": referee.user_id, "key": invite(cup.pk, Role.Kind.REFEREE, director())[1]}


def half_checked_in():
    scene = entered(system="swiss")
    for team in scene["cup"].teams.all()[:3]:
        change_team(team.tournament_id, team.pk, TeamEntry(checked_in=True), director())
    return scene


def fined_and_withdrawn():
    scene = entered()
    adjust(scene["cup"].pk, scene["team"].pk, director(), points=-10, reason="Late")
    withdraw_team(scene["cup"].pk, scene["team"].pk, director())
    return scene


def suspended():
    scene = entered(2)
    cup, team = scene["cup"], scene["team"]
    reserve, other = (add_reserve(cup.pk, team.pk, PlayerEntry(name), director()) for name in ("Eva", "Luz"))
    suspend(cup.pk, team.pk, scene["player"].pk, director(), reason="Insults")
    return scene | {"match": builders.next_round(cup).matches.get(), "reserve": reserve, "other_reserve": other}


def sign_up_open():
    return {"cup": builders.tournament(0, pairs_per_team=1, sign_up=True, most_teams=2)}


def signed_up():
    """Two entries are pending, one waits and one is refused. The first has paid."""
    scene = sign_up_open()
    cup = scene["cup"]
    entries = [
        sign_up(cup.pk, Details(name, (Person(f"Ana {name}"), Person(f"Eva {name}"))), "555 0100")[0].entry
        for name in ("Norte", "Sur", "Este", "Oeste")
    ]
    mark_paid(cup.pk, entries[0].pk, True, director())
    refuse_entry(cup.pk, entries[3].pk, director())
    return scene | {"entry": entries[0]}


def with_an_earlier_tournament():
    builders.tournament(2, slug="earlier", pairs_per_team=2)
    return {"cup": builders.tournament(0, pairs_per_team=1)}


def after_a_played_tournament():
    builders.play_round(builders.next_round(builders.tournament(2, slug="earlier", pairs_per_team=1)))
    return entered(system="swiss")


def league():
    return entered(system="round_robin", rounds=None)


def drafted():
    scene = entered(tables=4)
    draft_round(scene["cup"].pk, 1, director())
    return scene


def outdated_draft():
    scene = drafted()
    builders.add_team(scene["cup"].pk, builders.team_entry("T5", 2), director())
    return scene


def sponsored():
    scene = entered()
    for name in "Café Luna", "Bar Mar":
        add_sponsor(scene["cup"].pk, name, images.plain("blue"), director())
    return scene | {"logo": set_logo(scene["cup"].pk, images.plain("green"), director()), "picture": images.plain()}


def roster_sent(**settings):
    scene = {"cup": builders.tournament(0, **{"pairs_per_team": 1, **settings})}
    roster = b"team,player\nSur,Ana\nSur,Eva\nNorte,Luis\nNorte,Juan\n"
    return scene | {"upload": keep_upload(scene["cup"], Upload.Kind.ROSTER, roster, director())}


def roster_of_smaller_teams():
    return roster_sent(pairs_per_team=3)


def published(**settings):
    """One match of two pairs a side, and so four games."""
    scene = entered(2, **{"pairs_per_team": 2, "rounds": 1, "time_limit": 40, **settings})
    games = builders.games_of(builders.next_round(scene["cup"]))
    game = games[0]
    return scene | {"games": games, "game": game, "match": game.match, "home": game.match.home, "away": game.match.away}


def with_a_late_team():
    scene = entered(3, system="swiss")
    builders.next_round(scene["cup"])
    builders.add_team(scene["cup"].pk, builders.team_entry("Late", 2), director())
    return scene


def individuals():
    cup = builders.individual_event(7)
    round = builders.seated_round(cup, (1, 3, 2, 4), (5,), (6,), (7,))
    return {"cup": cup, "match": round.matches.first(), "first": cup.teams.first(), "last": cup.teams.last()}


def with_a_late_player():
    scene = individuals()
    builders.add_team(scene["cup"].pk, TeamEntry("Late"), director())
    return scene


def with_an_absent_player():
    scene = individuals()
    mark_player_absent(scene["cup"].pk, 1, scene["first"].pk, director())
    return scene


def clock_running():
    scene = published()
    start_clock(scene["match"].round, director(), sitting=1, rotation=1)
    return scene


def under_way():
    scene = published()
    builders.hand(scene["game"], "home", 30)
    builders.hand(scene["game"], "away", 12)
    give_penalty(scene["game"].pk, PenaltyEntry("away", 20, "A false pass"), director())
    return scene


def scored():
    scene = published()
    builders.result(scene["game"], 200, 120)
    return scene


def sheets_exported():
    scene = scored()
    return scene | {"sheets": write_file(scene["cup"].pk, "games.csv").replace(b"120", b"125")}


def workbook_sent():
    scene, book, data = sheets_exported(), Workbook(), io.BytesIO()
    for sheet in book.create_sheet("Monday"), book.create_sheet("Tuesday"):
        for line in scene["sheets"].decode("utf-8-sig").splitlines():
            sheet.append(line.split(","))
    book.save(data)
    start_import(upload := keep_upload(scene["cup"], Upload.Kind.SHEETS, data.getvalue(), director()))
    return scene | {"upload": upload}


def correction_sent():
    scene = sheets_exported()
    start_import(upload := keep_upload(scene["cup"], Upload.Kind.SHEETS, scene["sheets"], director()), ask_first=True)
    return scene | {"upload": upload}


def to_confirm():
    scene = published(confirmation="opponents")
    for game in scene["games"][:2]:
        builders.result(game, 200, 120, by=Actor(ActorKind.TABLE, game.table))
    return scene


def for_captains():
    return published(confirmation="opponents", system="round_robin", rounds=None, ranking=["match_points"])


def by_games():
    return published(match_by="games", system="round_robin", rounds=None, ranking=["match_points"])


def result_reported():
    scene = by_games()
    enter_match_result(scene["cup"].pk, scene["match"].pk, (3, 1), Actor(ActorKind.TEAM, scene["home"].number))
    return scene


def awarded():
    scene = result_reported()
    award_match(scene["cup"].pk, scene["match"].pk, "away", director(), "No licence")
    return scene


def disputed():
    scene = to_confirm()
    dispute_game(scene["game"].pk, Actor(ActorKind.TABLE, 1), "It was 130")
    return scene


def entry_refused(*more_keys):
    scene = published()
    game = scene["game"]
    builders.hand(game, "home", 30)
    entry = {"key": "k", "kind": "hand", "game": str(game.uuid), "number": 1, "end": "domino", "winner": "away"}
    table = scene["cup"].table_set.get(number=game.table)
    for key in "k", *more_keys:
        receive(table, entry | {"key": key, "points": 25}, Actor(ActorKind.TABLE, game.table))
    return scene


def entries_refused():
    """Several that name no sheet cannot be shown as one."""
    return entry_refused("l")


def absent():
    scene = published()
    mark_absent(scene["cup"].pk, scene["match"].pk, Absent.AWAY, director(), "")
    return scene


def level():
    scene = published(system="knockout", rounds=None, pairs_per_team=1, rotations=2)
    builders.result(scene["games"][0], 200, 150)
    builders.result(scene["games"][1], 150, 200)
    return scene


def with_a_deciding_game():
    scene = level()
    add_deciding_game(scene["match"], director())
    return scene


def played_out():
    scene = published()
    builders.play_round(scene["match"].round)
    return scene


def finished():
    scene = played_out()
    finish_tournament(scene["cup"].pk, director())
    return scene


def on_screen():
    scene = published()
    arrangements.put_on_screen(scene["game"].pk, arrangements.Arrangement(turn_seconds=60), director())
    return scene


def paused():
    scene = on_screen()
    arrangements.pause(scene["game"].pk, True, director())
    return scene


def friends_invited():
    rules = domino.rules_for("internacional")
    return {"table": start_practice(rules, "club", friends=True, address="127.0.0.1").table}
