"""The seating, the games and the hands. The last two are score-sheet files, which import again."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from common.long_work import with_progress
from files.reading.own_words import SHEET_HEADINGS, TITLES
from files.reading.quoted_names import teams_as_written
from files.reading.sheet_columns import GAMES_WON, SEAT_PIPS
from files.reading.sheet_rows import OF_A_GAME
from files.writing.listing import Cell, Listing
from gameplay.facts import Facts, with_facts
from gameplay.models import FinalScore, Game, Hand, MatchResult, Penalty
from tournaments.models import Match, Player, Round, Tournament
from tournaments.names import pair_name

Row = dict[str, Cell]

OF_A_RESULT = ("home_points", "away_points", "time_up", "absent")
RARE = ("deciding", "round_target")
OF_A_PENALTY = ("penalty_against", "penalty_points", "penalty_card", "penalty_reason")
OF_SOME_HANDS = (*SEAT_PIPS, "points", "last", "opener", "bonuses")
HAND_COLUMNS = ("game_id", "number", "entry", "time_up", "end", "winner", "home_points", "away_points")
YES = "yes"
BYE = {"away_team": gettext_lazy("Bye")}


def seating(tournament: Tournament) -> Listing:
    names = dict(Player.objects.filter(team__tournament=tournament).values_list("pk", "name"))

    def rows(game: Game) -> Iterator[Row]:
        seats = [names.get(pk or 0) for pk in (game.seat_0_id, game.seat_1_id, game.seat_2_id, game.seat_3_id)]
        home, away = (pair_name(filter(None, seats[side::2])) for side in (0, 1))
        yield {"sitting": game.match.sitting if sittings else None, "home_players": home, "away_players": away}

    sittings = Match.objects.filter(round__tournament=tournament, sitting__gt=1).exists()
    order = ("round", "sitting", *OF_A_GAME[1:5], "home_players", *OF_A_GAME[5:], "away_players")
    own = {"sitting": _("Sitting"), "home_players": _("Home players"), "away_players": _("Away players")}
    columns = {name: own.get(name) or SHEET_HEADINGS[name] for name in order}
    if tournament.entrant.is_individual:
        columns = _with_partners(tournament, {name: columns[name] for name in order if not name.endswith("_players")})
    return Listing(
        TITLES["seating"], columns, _rows(tournament, "seating", rows), ("sitting",), ("round", "home_team"), BYE
    )


def games(tournament: Tournament) -> Listing:
    """A game that is not finished has no score here, so the file also serves as a form to fill in."""
    finals = FinalScore.objects.current().filter(game__match__round__tournament=tournament)
    timed = set(finals.filter(time_up=True).values_list("game", flat=True))

    def rows(game: Game) -> Iterator[Row]:
        yield _result(game, game.pk in timed) if game.finished else {}

    order = (*OF_A_GAME, *OF_A_RESULT, *RARE, *_in_games(tournament))
    columns = _with_partners(tournament, {name: SHEET_HEADINGS[name] for name in order})
    return Listing(TITLES["games"], columns, _rows(tournament, "games", rows), RARE, ("round", "home_team"), BYE)


def hands(tournament: Tournament) -> Listing:
    """Each game's hands, its penalties, and its final score or walkover where one was entered."""

    # Plain rows: a model for each hand would take longer than all the rest of the file.
    @lru_cache(maxsize=1)
    def facts_in(round: Round) -> tuple[dict[int, list[Any]], dict[int, list[Penalty]], dict[int, bool]]:
        hands, penalties = defaultdict(list), defaultdict(list)
        counted = Hand.objects.current().filter(game__match__round=round, counted=True)
        for hand in counted.values_list(*HAND_COLUMNS, named=True).iterator():
            hands[hand.game_id].append(hand)
        for penalty in Penalty.objects.current().filter(game__match__round=round):
            penalties[penalty.game_id].append(penalty)
        finals = FinalScore.objects.current().filter(game__match__round=round)
        return hands, penalties, dict(finals.values_list("game", "time_up"))

    def rows(game: Game) -> Iterator[Row]:
        hands, penalties, finals = facts_in(game.match.round)
        lines = [_hand(hand) for hand in hands[game.pk]]
        played = len(lines)
        for penalty in penalties[game.pk]:
            # Where a correction has ended the game sooner, a later penalty no longer counts.
            if penalty.hand_number <= played + 1 and not (penalty.hand_number > played and _over(game)):
                given = (penalty.against, penalty.points, penalty.card, penalty.reason)
                lines.append({"hand": penalty.hand_number, **dict(zip(OF_A_PENALTY, given, strict=True))})
        lines.sort(key=lambda line: line["hand"] or 0)
        if game.pk in finals:
            lines.append(_result(game, finals[game.pk]))
        yield from lines or [{}]

    order = (*OF_A_GAME, "hand", "end", "winner", "home_pips", "away_pips", *OF_SOME_HANDS, *OF_A_RESULT)
    columns = _with_partners(
        tournament,
        {name: SHEET_HEADINGS[name] for name in (*order, *OF_A_PENALTY, *RARE, "record", *_in_games(tournament))},
    )
    optional = (*OF_SOME_HANDS, "time_up", "absent", *OF_A_PENALTY, *RARE, "record")
    sections = ("round", "rotation", "table")
    return Listing(TITLES["hands"], columns, _rows(tournament, "hands", rows), optional, sections, BYE)


def _results_in(**matches: Any) -> QuerySet[MatchResult]:
    return MatchResult.objects.current().filter(**{f"match__{path}": value for path, value in matches.items()})


def _in_games(tournament: Tournament) -> tuple[str, ...]:
    """Returns the columns of results in games alone, which only an event that has some gets."""
    return GAMES_WON if _results_in(round__tournament=tournament).exists() else ()


def _over(game: Game) -> bool:
    """Tells whether the game is over by its hands alone."""
    return replace(Facts.of(with_facts(Game.objects.filter(pk=game.pk)).get()), final=None).sheet().finished


def _rows(tournament: Tournament, title: str, rows_of: Callable[[Game], Iterable[Row]]) -> Iterator[Row]:
    names = dict(tournament.teams.values_list("pk", "name"))
    if title != "seating":
        # The other two are read again.
        names = teams_as_written(names, tournament.name)
    round: Round
    for round in tournament.round_set.published():
        of_round: Row = {"round": round.number, "round_target": round.target}
        played = Game.objects.filter(match__round=round).order_by("match__number", "rotation", "table")
        matches = round.matches.in_bulk()
        results = {} if title == "seating" else {result.match_id: result for result in _results_in(round=round)}
        games = played.defer("uuid", "confirmed_at", "changed_at")
        for game in with_progress(games, len(games), f"{_('Writing the file…')} {TITLES[title]}, {round}"):
            game.match = matches[game.match_id]
            of_match = of_round | _sides(game.match, names)
            if result := results.pop(game.match_id, None):
                yield of_match | dict(zip(GAMES_WON, result.games, strict=True))
            of_game = of_match | {
                "rotation": game.rotation,
                "table": game.table,
                "home_pair": game.home_pair,
                "away_pair": game.away_pair,
                "deciding": YES if game.deciding else None,
            }
            yield from (of_game | row for row in rows_of(game))
        for team in round.matches.filter(away=None).values_list("home", flat=True):
            yield of_round | {"home_team": names[team]}


def _sides(match: Match, names: Mapping[int, str]) -> Row:
    return {
        "home_team": names[match.home_id],
        "away_team": names[match.away_id or 0],
        "home_partner": names.get(match.home_partner_id or 0),
        "away_partner": names.get(match.away_partner_id or 0),
    }


def _with_partners(tournament: Tournament, columns: Mapping[str, StrOrPromise]) -> dict[str, StrOrPromise]:
    """In an individual event, a partner's name takes the place of the pair's number."""
    if not tournament.entrant.is_individual:
        return dict(columns)
    names = [name.replace("_pair", "_partner") for name in columns]
    return {name: SHEET_HEADINGS.get(name.replace("_team", "_player")) or columns[name] for name in names}


def _result(game: Game, time_up: bool) -> Row:
    cut_short = not game.absent and (max(game.score) < game.match.round.game_rules.target or not game.winner)
    figures = (*game.score, YES if time_up or cut_short else None, game.absent)
    return dict(zip(OF_A_RESULT, figures, strict=True))


def _hand(hand: Any) -> Row:
    told: dict[str, Any] = hand.entry
    row: Row = {"hand": hand.number, "end": hand.end, "winner": hand.winner, "time_up": YES if hand.time_up else None}
    row |= {"home_points": hand.home_points, "away_points": hand.away_points}
    if "record" in told:
        return row | {"record": json.dumps(told["record"], separators=(",", ":"), sort_keys=True)}
    pips = told.get("pips", ())
    if len(pips) == len(SEAT_PIPS):
        row |= dict(zip(SEAT_PIPS, pips, strict=True))
    row |= {"home_pips": sum(pips[0::2]), "away_pips": sum(pips[1::2])} if pips else {"points": told.get("points")}
    bonuses = "; ".join(f"{bonus['kind']} {bonus['side']}" for bonus in told.get("bonuses", ()))
    return row | {"last": told.get("last"), "opener": told.get("opener"), "bonuses": bonuses}
