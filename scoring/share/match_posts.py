"""The posts that tell who meets whom, and with what result."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gameplay.models import UNBEGUN_STATES, Game
from scoring.match_cards import MatchCard, card_on
from scoring.scoreboard import Scoreboard
from scoring.share.post import Layout, Meeting, Post, Section, dotted
from scoring.share.table_posts import TABLE_POSTS, event_name, standings_post
from tournaments.models import Match, Round
from tournaments.names import pair_name


def table_post(board: Scoreboard, of: str = "standings", after_round: int | None = None, tag: str = "") -> Post:
    """An event that is one match has its scoreboard in place of standings."""
    if of == "standings" and board.tournament.is_single_match and board.programme.matches:
        return match_post(board, next(iter(board.programme.matches.values())))
    return TABLE_POSTS[of](board, after_round, tag)


def round_post(board: Scoreboard, round: Round) -> Post:
    """Once the round has a result, its text goes on to the table and to the next round."""
    sequel = []
    if any(card.outcome.finished and not card.match.is_bye for card in _cards(board, round)):
        if not (round.knockout or board.tournament.is_single_match):
            sequel.append(_table_after(board, round))
        if following := board.programme.rounds.get(round.number + 1):
            sequel.append(_round_alone(board, following))
    return replace(_round_alone(board, round), sequel=sequel)


def match_post(board: Scoreboard, match: Match) -> Post:
    card, tournament = card_on(board, match), board.tournament
    sections = [Section(Layout.SCORE, "", [_match(board, card)])]
    if card.has_sheet and not card.is_a_fixture and sum(map(len, card.rotations)) > 1:
        sections += [
            Section(Layout.MATCHES, _rotation(board, games[0]), [_game(board, game) for game in games])
            for games in card.rotations
        ]
    title, path = str(match.round), reverse("round", args=[tournament.slug, match.round.number])
    if tournament.is_single_match:
        title, path = _("Scoreboard"), tournament.get_absolute_url()
    return Post(event_name(board), title, "", path, sections, _capped([card])).shortened()


def _cards(board: Scoreboard, round: Round) -> list[MatchCard]:
    return [card_on(board, match) for match in board.programme.matches_in(round)]


def _round_alone(board: Scoreboard, round: Round) -> Post:
    cards = _cards(board, round)
    played = [card for card in cards if not card.match.is_bye]
    subtitle = _("Results") if played and all(card.outcome.finished for card in played) else ""
    sections = [Section(Layout.MATCHES, "", [_match(board, card) for card in cards])]
    path = reverse("round", args=[board.tournament.slug, round.number])
    return Post(event_name(board), str(round), subtitle, path, sections, _capped(cards)).shortened()


def _table_after(board: Scoreboard, round: Round) -> Post:
    table = standings_post(board, round.number)
    if all(card.outcome.finished or card.match.is_bye for card in _cards(board, round)):
        return table
    return replace(table, subtitle=_("With the finished games up to round %(number)s.") % {"number": round.number})


def _match(board: Scoreboard, card: MatchCard) -> Meeting:
    match = card.match
    home, away = map(str, match.sides)
    if match.is_bye:
        return Meeting(home, "", note=_("Goes through") if match.round.knockout else _("Bye"))
    put_off = match.postponed and not card.outcome.finished and _("Put off")
    if not card.begun:
        return Meeting(home, away, note=dotted(put_off, _when(board, match.when), match.where, _seats(board, card)))
    note = dotted(_state(board, card), put_off, card.annulled and _("This match is annulled, and counts for nobody."))
    return Meeting(home, away, card.score, str(card.outcome.winner or ""), note)


def _state(board: Scoreboard, card: MatchCard) -> str:
    """A match that simply ended needs no word."""
    if card.outcome.awarded:
        return _("Awarded to %(team)s, as a walkover.") % {"team": card.awarded_to}
    if card.facts.is_disputed:
        return pgettext("a result", "Disputed")
    if card.outcome.walkover:
        return _("Walkover")
    if card.outcome.finished:
        in_other_units = card.outcome.without_points and not board.results.settings.scored_in_games
        return _("Result in games alone, with no points.") if in_other_units else ""
    return _("Awaits confirmation") if card.only_awaits_confirmation else _("Under way")


def _when(board: Scoreboard, moment: datetime | None) -> str:
    if moment is None:
        return ""
    local = moment.astimezone(board.tournament.zone)
    return ", ".join(formats.date_format(local, part) for part in ("D", "MONTH_DAY_FORMAT", "H:i"))


def _seats(board: Scoreboard, card: MatchCard) -> str:
    if board.tournament.is_league or not (tables := card.tables):
        return ""
    one, several = _("Table %(number)s"), _("Tables %(first)s–%(last)s")
    where = several % {"first": tables[0], "last": tables[-1]} if len(tables) > 1 else one % {"number": tables[0]}
    return dotted(where, card.match.sitting > 1 and _("Sitting %(number)s") % {"number": card.match.sitting})


def _capped(cards: list[MatchCard]) -> list[str]:
    targets = {card.capped_at for card in cards if card.capped_at and not card.by_games}
    return [_("A score above %(target)s counts as %(target)s.") % {"target": target} for target in targets]


def _rotation(board: Scoreboard, game: Any) -> str:
    if game.deciding:
        return _("Deciding game")
    return _("Rotation %(number)s") % {"number": game.rotation} if board.tournament.rotation_count > 1 else ""


def _game(board: Scoreboard, game: Any) -> Meeting:
    sides = zip(board.programme.pairs_in(game), (game.home_pair, game.away_pair), strict=True)
    home, away = (pair_name(players) or _("Pair %(number)s") % {"number": number} for players, number in sides)
    if game.state in UNBEGUN_STATES:
        return Meeting(home, away, note=game.get_state_display() if game.state == Game.State.UNNEEDED else "")
    state = game.state != Game.State.OFFICIAL and game.get_state_display()
    note = dotted(pgettext("a result", "Disputed") if game.disputed else state, game.absent and _("Walkover"))
    return Meeting(home, away, (game.home_points, game.away_points), game.winner, note)
