"""What a suspension means for each match that it covers."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from desk.rounds.walkovers import games_of_team
from gameplay.match_facts import with_match_facts
from gameplay.models import UNBEGUN_STATES, Game
from gameplay.seating import seat_ids
from tournaments.models import Match, Suspension


@dataclass(frozen=True)
class Notice:
    suspension: Suspension
    match: Match
    # The player sat in a game that had begun before the suspension was entered.
    has_played: bool
    # A game that has not begun lacks one of the team's players.
    seat_is_empty: bool
    # The match counts by a result in games alone, which names no players.
    may_have_played: bool

    @property
    def warning(self) -> str:
        player = self.suspension.player
        facts = {"player": player, "team": player.team, "number": self.match.round.number}
        if self.has_played:
            message = _("%(player)s has already played in round %(number)s. Those results stand until you change them.")
            return message % facts
        if self.may_have_played:
            message = _("Round %(number)s has a result in games alone, which does not say whether %(player)s played.")
            return message % facts
        return _("%(team)s has an empty seat in round %(number)s.") % facts if self.seat_is_empty else ""


def notices_of(suspensions: Iterable[Suspension], round_number: int | None = None) -> list[Notice]:
    """Lists one for each suspension and published match, in all their rounds or in this one."""
    notices = []
    for suspension in suspensions:
        rounds = [number for number in suspension.rounds if round_number in (None, number)]
        games = with_match_facts(games_of_team(suspension.player.team)).filter(match__round__number__in=rounds)
        matches: dict[Match, list[Game]] = {}
        for game in games.select_related("match__round").order_by("match__round__number"):
            matches.setdefault(game.match, []).append(game)
        notices += [_notice(suspension, match, games) for match, games in matches.items()]
    return notices


def _notice(suspension: Suspension, match: Match, games: list[Game]) -> Notice:
    side = match.side_of(suspension.team_id)
    has_played = any(suspension.player_id in seat_ids(game) for game in games if game.state not in UNBEGUN_STATES)
    lacks_one = any(None in seat_ids(game)[side::2] for game in games if game.state == Game.State.WAITING)
    may_have_played = any(game.awaits_its_sheet and not game.awarded for game in games)
    return Notice(suspension, match, has_played, lacks_one, may_have_played)
