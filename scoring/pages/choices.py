"""Which standings a visitor has asked for."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from django.http import Http404, HttpRequest
from django.utils.http import urlencode

from scoring.scoreboard import Scoreboard
from scoring.standings import ranked_rounds, tags_of
from tournaments.names import name_key, sort_key


@dataclass(frozen=True)
class Choice:
    after_round: int | None = None
    tag: str = ""
    sort: str = ""

    @classmethod
    def of(cls, request: HttpRequest, board: Scoreboard) -> Self:
        rounds = {str(number): number for number in ranked_rounds(board)}
        after_round, tag = request.GET.get("after_round", ""), name_key(request.GET.get("tag", ""))
        tags = tags_on(board, with_players=True)
        if (after_round and after_round not in rounds) or (tag and tag not in tags):
            raise Http404
        return cls(rounds.get(after_round), tags.get(tag, ""), request.GET.get("sort", "")[:30])

    def query(self, **changes: Any) -> str:
        chosen = {name: value for name, value in asdict(replace(self, **changes)).items() if value}
        return f"?{urlencode(chosen)}" if chosen else ""

    def to_share(self, table: str) -> str:
        """Gives the query string that shares this choice of a table, which is always sent in rank order."""
        return f"?of={table}{self.query(sort='').replace('?', '&', 1)}"

    @property
    def same_round(self) -> str:
        """The query string for a page about one team."""
        return f"?after_round={self.after_round}" if self.after_round else ""


def tags_on(board: Scoreboard, *, with_players: bool) -> dict[str, str]:
    """Gives each tag's first spelling, by its key."""

    def work_out() -> dict[str, str]:
        tags = [tag for team in board.teams.values() for tag in tags_of(board, team)]
        if with_players:
            tags += [tag for player in board.programme.players.values() for tag in player.tags]
        return {name_key(tag): tag for tag in reversed(tags)}

    tags = board.programme.memo(("tags", with_players), work_out)
    return dict(sorted(tags.items(), key=lambda each: sort_key(each[1])))
