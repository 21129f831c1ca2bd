from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.teams import Player
from tournaments.models.tournament import between
from tournaments.models.versions import Version


class Suspension(Version):
    """A player may not sit in the matches of these rounds, on whatever date they are played."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="suspensions")
    from_round = models.PositiveSmallIntegerField(_("from round"), validators=between(1, limits.ROUNDS))
    to_round = models.PositiveSmallIntegerField(_("to round"), validators=between(1, limits.ROUNDS))

    def __str__(self) -> str:
        rounds = {"player": self.player, "first": self.from_round, "last": self.to_round}
        if self.from_round == self.to_round:
            return _("%(player)s is suspended for round %(first)s.") % rounds
        return _("%(player)s is suspended from round %(first)s to round %(last)s.") % rounds

    @property
    def team_id(self) -> int:
        return self.player.team_id

    @property
    def rounds(self) -> range:
        return range(self.from_round, self.to_round + 1)
