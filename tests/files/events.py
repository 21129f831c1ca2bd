"""Made-up tournaments in which everything happens that a file has to carry."""

import io
from random import Random

from django.core.management import call_command

import domino
from desk.rounds.match_changes import plan_match
from desk.rounds.next_round import number_due
from desk.rounds.publishing import publish_round
from desk.setup.tournaments import create_tournament, settings_of
from desk.teams.entering import add_team
from files.reading import read_roster, read_sheets
from files.rosters import store_roster
from files.sheets.importing import store_sheets
from files.writing.downloads import write_file
from gameplay.changes import changing_game
from gameplay.clocks import start_clock
from gameplay.confirmation import dispute_game
from gameplay.facts import Facts, with_facts
from gameplay.hands import HandEntry, add_hand, replace_hand
from gameplay.models import Game, Receipt
from gameplay.penalties import PenaltyEntry, add_penalty, give_penalty
from gameplay.recount import stale_totals
from gameplay.results import ResultEntry, enter_result, set_result
from gameplay.seating import add_deciding_game
from scoring.standings import columns_of
from tests import builders, images
from tournaments.actors import Actor, ActorKind
from tournaments.changes import changing
from tournaments.models import Tournament
from tournaments.team_entries import PlayerEntry, TeamEntry

NAMES = ("Peña O’Neill", "=1+1", 'Łódź; "Żubry", 2', "away", "@casa", "007")


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def entered(teams=3, **settings):
    cup = builders.tournament(0, **{"pairs_per_team": 1, **settings})
    for name in NAMES[:teams]:
        players = [PlayerEntry(f"{name} {letter}") for letter in "abcdefghijkl"[: 2 * cup.pairs_per_team]]
        add_team(cup.pk, TeamEntry(name, players), builders.director())
    return cup


def played(seed, teams=3, **settings):
    """Every round is paired, the second to a target of its own, and the last game is left under way."""
    chance, cup = Random(seed), entered(teams, seed=seed, **settings)
    while number := number_due(cup):
        terms = {"target": cup.game_rules.target // 2} if number == 2 else {}
        round, _new = publish_round(cup.pk, number, builders.director(), **terms)
        games = builders.games_of(round)
        for game in games:
            play(game, chance, under_way=game == games[-1] and not round.knockout and number_due(cup) is None)
    return cup


def play(game, chance, under_way=False):
    with changing_game(game.pk, builders.director()) as change:
        if change.game.state == Game.State.UNNEEDED:
            return
        how = "hands" if under_way else chance.choice(["hands"] * 5 + ["walkover", "paper", "both"])
        if how in ("hands", "both"):
            _play_hands(change, chance, 2 if under_way else 200)
        if how == "walkover":
            set_result(change, ResultEntry(absent=chance.choice(["home", "away"])))
        elif how != "hands":
            set_result(change, ResultEntry([chance.randrange(41, 600), chance.randrange(40)], time_up=True))


def _play_hands(change, chance, most):
    bots = [domino.BOTS["random"]] * 2
    while not (sheet := change.facts.sheet()).finished and sheet.next_number <= most:
        if chance.random() < 0.1:
            add_penalty(change, PenaltyEntry(chance.choice(["home", "away"]), 20, "=A false pass", "yellow"))
        record = domino.play_hand(sheet.game, bots, chance).to_json()
        add_hand(change, HandEntry(sheet.next_number, {"record": record}, time_up=chance.random() < 0.1))
        if told := _retold(sheet.game, record, chance):
            replace_hand(change, HandEntry(sheet.next_number, told, time_up=change.facts.hands[-1].time_up), "A slip")


def _retold(game, record, chance):
    """The same hand as a referee would report it, or None to keep the record."""
    result = game.score_entry({"record": record})
    bonuses = [{"kind": bonus.kind.value, "side": bonus.side.value} for bonus in result.bonuses]
    told = {"end": result.end.value, "bonuses": [bonus for bonus in bonuses if bonus["kind"] != "early_hand"]}
    by_seat = told | {"pips": list(result.pips), "last": result.last, "opener": record["opener"]}
    told["winner"] = result.winner and result.winner.value
    by_pair = told | {"pips": [sum(result.pips[0::2]), sum(result.pips[1::2])], "points": result.points}
    ways = [None, by_seat, told | {"points": result.points}]
    return chance.choice([*ways, by_pair] if result.end.value == "domino" else ways)


def with_a_deciding_game():
    cup = entered(2, system="knockout", rotations=2)
    first, second = builders.games_of(builders.next_round(cup))
    builders.result(first, 200, 150)
    builders.result(second, 150, 200)
    builders.result(add_deciding_game(first.match, builders.director())[0], 90, 210)
    return cup


def with_everything():
    """In the middle of its second round, with at least one row of each part of an archive."""
    chance, by = Random(1), builders.director()
    cup = entered(3, rules="patio", options={"target": 100}, pairs_per_team=2, time_limit=40, time_zone="Europe/Madrid")
    for game in builders.games_of(builders.next_round(cup)):
        play(game, chance)
    round = builders.next_round(cup)
    first, second, third, _waiting = builders.games_of(round)
    start_clock(round, by, sitting=1, rotation=1)
    builders.hand(first, "home", 30, by=Actor(ActorKind.TABLE, first.table), key="phone-1")
    give_penalty(first.pk, PenaltyEntry("away", 20, "A false pass", "yellow", seat=1), by)
    builders.result(second, 120, 40, by=Actor(ActorKind.TABLE, second.table))
    builders.result(second, 120, 45, by=Actor(ActorKind.TABLE, second.table))
    dispute_game(second.pk, Actor(ActorKind.TABLE, second.table), "It was 54", "phone-2")
    enter_result(third.pk, ResultEntry(absent="away"), by)
    plan_match(cup.pk, first.match_id, {"postponed": True}, by)
    start_clock(round, by, match=first.match_id)
    with changing(cup.pk):
        Receipt.objects.create(tournament=cup, game_uuid=first.uuid, key="phone-1")
        cup.teams.filter(number=1).update(venue="Bar Sol", usual_day=6, usual_time="17:30")
        cup.announcements.create(text="Lunch is at two.")
        cup.logos.create(jpeg=images.plain("red", format="JPEG"))
        cup.logos.create(sponsor=True, name="Café Luna", jpeg=images.plain("blue", format="JPEG"))
        cup.teams.first().adjustments.create(round_number=1, points=-10, reason="Late", entered_by=str(by))
        first.seat_0.suspensions.create(from_round=3, to_round=4, reason="Insults", entered_by=str(by))
        first.match.results.create(home_games=3, away_games=1, entered_by=str(by)).retire(by)
        first.match.awards.create(winner="away", reason="No licence", entered_by=str(by)).retire(by)
    return cup


def empty_copy(cup, roster="teams.csv"):
    """With the same settings, and the teams of its exported roster."""
    copy = create_tournament(settings_of(cup) | {"slug": f"copy-{Tournament.objects.count()}"}, builders.director())
    store_roster(copy.pk, read_roster(write_file(cup.pk, roster)), builders.director())
    return copy


def import_sheets(cup, data, sheet=None):
    return store_sheets(cup.pk, read_sheets(data, sheet=sheet), builders.director())


def standings(cup):
    """The official figures. Reading a file straightens the apostrophe."""
    cup.refresh_from_db()
    columns = ["rank", *columns_of(cup)]
    return {name.replace("’", "'"): {c: row[c] for c in columns} for name, row in builders.table_of(cup).items()}


def scores(cup):
    games = Game.objects.filter(match__round__tournament=cup).order_by("match__round__number", "match__home__number")
    columns = "match__round__number match__home__number rotation home_pair deciding state home_points away_points"
    return sorted(games.values_list(*columns.split(), "winner", "absent"))


def stale(cup):
    games = with_facts(Game.objects.filter(match__round__tournament=cup))
    return [found for facts in map(Facts.of, games) for found in stale_totals(facts, facts.sheet())]


def revision(cup):
    cup.refresh_from_db()
    return cup.revision
