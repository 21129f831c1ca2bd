"""What a schema cannot say of an archive: that its parts agree, and what its games add up to."""

import json
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.archive import parts
from files.archive.contents import Contents, Rows
from gameplay.facts import Facts
from gameplay.match_results import check_games
from gameplay.models import Game
from gameplay.recount import call_off_in_memory, stale_totals
from tournaments import limits
from tournaments.models import Match, Round
from tournaments.names import clean_name, name_key


def check_and_recount(contents: Contents) -> None:
    """Reads the archive's lists and checks them. It asks the database nothing."""
    contents.read(check_match)
    check_whole(contents)
    for alert in contents.rows[parts.ALERT]:
        if alert.sent and not _is_an_object(alert.sent):
            raise contents.fault_in(alert, _("“sent” must be the text of a JSON object."))


def check_whole(contents: Rows) -> None:
    """Checks all that is not within one match."""
    _check_teams(contents)
    _check_rounds(contents)
    _check_logos(contents)


@contextmanager
def _at(contents: Rows, row: Any) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise contents.fault_in(row, refusal.message) from refusal


def _each_once(contents: Rows, keyed: Iterable[tuple[Hashable, Any]]) -> None:
    seen = set()
    for key, row in keyed:
        if key in seen:
            raise contents.fault_in(row, _("This is given twice."))
        seen.add(key)


def _check_teams(contents: Rows) -> None:
    for row in (*contents.rows[parts.TEAM], *contents.rows[parts.PLAYER]):
        with _at(contents, row):
            row.name = clean_name(row.name)
    for team in contents.rows[parts.TEAM]:
        team.name_key = name_key(team.name)
        lineup = [player for player in contents.held_by(team, parts.PLAYER) if player.position]
        _each_once(contents, ((player.position, player) for player in lineup))
        if len(lineup) > limits.PLAYERS_PER_TEAM:
            message = _("A team cannot have more than %(limit)s players.")
            raise contents.fault_in(team, message % {"limit": limits.PLAYERS_PER_TEAM})
        if contents.tournament.entrant.is_individual and len(lineup) != 1:
            raise contents.fault_in(team, _("In an individual event each entry is one player."))
        if contents.tournament.entrant.is_individual and team.annulled:
            raise contents.fault_in(
                team, _("One player's games cannot be annulled, since three others played each of them.")
            )
        if 1 < contents.tournament.groups < (team.group or 1):
            raise contents.fault_in(team, _("The tournament has no group %(number)s.") % {"number": team.group})
    _each_once(contents, ((team.name_key, team) for team in contents.rows[parts.TEAM]))
    for suspension in contents.rows[parts.SUSPENSION]:
        if contents.tournament.entrant.is_individual:
            raise contents.fault_in(suspension, _("An individual event has no suspensions."))
        if not suspension.rounds:
            raise contents.fault_in(suspension, _("A suspension cannot end before it begins."))


def _check_logos(contents: Rows) -> None:
    logos = contents.rows[parts.LOGO]
    _each_once(contents, ((logo.uuid, logo) for logo in logos))
    _each_once(contents, (("own", logo) for logo in logos if not logo.sponsor))
    for sponsor in [logo for logo in logos if logo.sponsor][limits.SPONSORS :]:
        raise contents.fault_in(sponsor, _("The list is over the limit of %(limit)s.") % {"limit": limits.SPONSORS})


def _check_rounds(contents: Rows) -> None:
    teams = {team.number for team in contents.rows[parts.TEAM]}
    rounds = contents.rows[parts.ROUND]
    for number, round in enumerate(rounds, 1):
        if round.number != number or (round.published_at is None and number < len(rounds)):
            raise _rounds_out_of_order(contents, round)
        if missing := set(round.seeds) - teams:
            raise contents.fault_in(round, _("The tournament has no team %(team)s.") % {"team": min(missing)})
        matches = contents.held_by(round, parts.MATCH)
        _each_once(contents, ((team.number, m) for m in matches for team in m.teams))


def check_match(contents: Rows, match: Match) -> None:
    games = contents.held_by(match, parts.GAME)
    # A draft that is not the last round is at fault itself, and not its games.
    if match.round.published_at is None and len(contents.rows[parts.ROUND]) < contents.round_count:
        raise _rounds_out_of_order(contents, match.round)
    with _at(contents, match):
        _check_sides(match)
        _check_games(match, games)
    results, awards = (_standing(contents, match, part) for part in (parts.MATCH_RESULT, parts.AWARD))
    for result in results:
        with _at(contents, result):
            check_games(contents.tournament, result.games)
    for game in games:
        game.in_games, game.awarded = bool(results), bool(awards)
        game.in_conflict = game.uuid in contents.games_in_conflict
        with _at(contents, game):
            _check_seats(game)
            _recount(_facts(contents, game))
    call_off_in_memory(games, contents.tournament)


def _standing(contents: Rows, match: Match, part: parts.Part) -> list[Any]:
    standing = [row for row in contents.held_by(match, part) if row.replaced_at is None]
    _each_once(contents, ((part, row) for row in standing))
    if standing and not contents.held_by(match, parts.GAME):
        raise contents.fault_in(standing[0], _("A match with no games can have no result and no award."))
    return standing


def _rounds_out_of_order(contents: Rows, round: Round) -> Refusal:
    return contents.fault_in(round, _("Rounds must count from 1, and only the last may be a draft."))


def _check_sides(match: Match) -> None:
    if not match.round.tournament.entrant.is_individual:
        if match.home_partner or match.away_partner:
            raise Refusal(_("Partners are fixed in this tournament, so a match names none."))
    elif len(match.teams) != (4 if match.away else 1):
        raise Refusal(_("A match of individuals has four players, or one who rests."))


def _check_games(match: Match, games: list[Game]) -> None:
    tournament = match.round.tournament
    has_games = match.away is not None and match.round.published_at is not None
    due = tournament.games_per_match if has_games else 0
    if sum(not game.deciding for game in games) != due or sum(game.deciding for game in games) > has_games:
        raise Refusal(_("The number of this match’s games must be %(count)s.") % {"count": due})
    if has_games and not match.first_table:
        raise Refusal(_("The match has no table."))


def _check_seats(game: Game) -> None:
    tournament = game.tournament
    if (pair := max(game.home_pair, game.away_pair)) > tournament.entrant.pairs_per_side:
        raise Refusal(_("A team has no pair %(number)s.") % {"number": pair})
    if game.rotation > tournament.rotation_count + game.deciding:
        raise Refusal(_("A match has no rotation %(number)s.") % {"number": game.rotation})
    for seat, player in enumerate(game.seats):
        side = game.match.sides[seat % 2]
        if player and not any(player.team is team for team in side.teams):
            raise Refusal(_("%(team)s has no such player.") % {"team": side})


def _facts(contents: Rows, game: Game) -> Facts:
    hands, penalties, finals = (
        [row for row in contents.held_by(game, part) if row.replaced_at is None]
        for part in (parts.HAND, parts.PENALTY, parts.FINAL_SCORE)
    )
    hands.sort(key=lambda hand: hand.number)
    if [hand.number for hand in hands] != list(range(1, len(hands) + 1)):
        raise Refusal(_("The hands that stand must count from 1, each once."))
    if len(hands) > limits.HANDS_PER_GAME:
        raise Refusal(_("A game cannot have more than %(limit)s hands.") % {"limit": limits.HANDS_PER_GAME})
    if any((final.score is None) == (not final.absent) for final in contents.held_by(game, parts.FINAL_SCORE)):
        raise Refusal(_("Give either the two scores or who was absent."))
    if len(finals) > 1:
        raise Refusal(_("Only one final score can stand."))
    if any(penalty.points > limits.TARGET for penalty in penalties):
        raise Refusal(_("A penalty lies between 0 and %(limit)s points.") % {"limit": limits.TARGET})
    return Facts(game, hands, penalties, next(iter(finals), None))


def _recount(facts: Facts) -> None:
    # Whether a game is needed follows from its match, which is looked at after its games.
    facts.game.state = Game.State.WAITING
    for row, totals in list(stale_totals(facts, facts.sheet())):
        for name, value in totals.items():
            setattr(row, name, value)


def _is_an_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False
