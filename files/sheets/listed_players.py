"""Checks the players that a score-sheet file lists beside its results against those who are suspended."""

from collections.abc import Iterator, Mapping

from desk.erasure.mentions import Mentions, words_of
from files.reading import Fault
from files.reading.sheet_rows import ListedPlayers
from gameplay.models import SEATS
from gameplay.suspended import barred
from tournaments.models import Match, Player, Round, any_of


def suspended_in_file(
    round: Round, rows_of: Mapping[Match, list[int]], listed: Mapping[int, ListedPlayers]
) -> Iterator[Fault]:
    """A match that the player sat in before being suspended is no fault: the file only repeats what is stored."""
    matches = {team: match for match in rows_of if not match.is_bye for team in match.team_ids}
    for (_player, number), suspension in barred(player__team__tournament=round.tournament_id).items():
        player, match = suspension.player, matches.get(suspension.team_id)
        if match and number == round.number and not match.games.filter(any_of(SEATS, [player.pk])).exists():
            side, mentions = match.side_of(player.team_id), _mentions_of(player)
            for row in rows_of[match]:
                if row in listed and any(_names(cell, player, mentions) for cell in listed[row][side]):
                    yield Fault(row, str(suspension))


def _mentions_of(player: Player) -> Mentions:
    teammates = Player.objects.filter(team=player.team_id).exclude(pk=player.pk).values_list("name", flat=True)
    return Mentions.of([words_of(player.name)], map(words_of, teammates))


def _names(cell: str, player: Player, mentions: Mentions) -> bool:
    return mentions.replaced(cell, "") != cell or sorted(words_of(cell)) == sorted(words_of(player.name))
