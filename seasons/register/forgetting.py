"""Erases a person from a register and from its events. Their results stay together, under a stand-in name.

It reaches only the tournaments that its director manages, mirrors aside, and says where the name is left.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from desk.erasure.erasing import Elsewhere, erase_player, try_erasing, working_file_in_use
from desk.erasure.remains import where_it_stands
from desk.erasure.stand_ins import is_stand_in
from desk.write_ahead_log import clear_write_ahead_log
from seasons.locking import changing_season, log_season, season_action
from seasons.models import Season, Tie
from seasons.register.gathering import register_of, still_fits
from seasons.register.likeness import plain
from seasons.register.members import member_of, person_in, tie_players
from seasons.register.people import Person
from seasons.rights import seasons_of_actor
from tournaments.access import managed_by_actor
from tournaments.actors import PROGRAM, Actor
from tournaments.models import Player, Tournament
from tournaments.names import licence_key

ERASED = season_action("member.erased", gettext_lazy("A person's details erased"))


@dataclass(frozen=True)
class Reach:
    """A sentence for each place that an erasure reaches, and for each that it does not."""

    erased: list[str]
    still_stands: list[str]


def erase_person(season_id: int, key: str, by: Actor, also: Sequence[str] = (), *, dry_run: bool = False) -> Reach:
    person = person_in(register_of(Season.objects.get(pk=season_id)), key)
    players = _players_of(person).filter(team__tournament__in=_within_reach(by))
    if player := players.first():
        # The tournament's door calls `forget_player`, which finds the rest.
        erasure = (try_erasing if dry_run else erase_player)(player.team.tournament_id, player.pk, by, also)
        return Reach([_in_event(player), *erasure.also_erased], erasure.still_stands)
    with transaction.atomic():
        forgetting = _Forgetting(by)
        with changing_season(season_id) as season:
            forgetting.forget(season, person_in(register_of(season), key))
        found = forgetting.result()
        transaction.set_rollback(dry_run)
    is_cleared = dry_run or clear_write_ahead_log()
    left = [*found.still_stands, *where_it_stands(None, [*found.names, *also], by)]
    return Reach(found.also_erased, left if is_cleared else [*left, working_file_in_use()])


def forget_player(player: Player, by: Actor) -> Elsewhere:
    """Follows a player through each season of their tournament, and on through the seasons of their other events."""
    forgetting = _Forgetting(by)
    forgetting.players[player.pk] = player
    waiting = [player]
    while waiting:
        each = waiting.pop()
        for season_id in Season.objects.filter(events__tournament=each.team.tournament_id).values_list("pk", flat=True):
            if (season_id, each.pk) not in forgetting.followed:
                with changing_season(season_id) as season:
                    if person := register_of(season).by_player.get(each.pk):
                        waiting += forgetting.forget(season, person)
    # Only now, since a tie without its name holds only once its player is erased.
    Tie.objects.filter(player__in=forgetting.players).update(name="", licence="")
    del forgetting.players[player.pk]
    return forgetting.result()


def forget_mirrored(mirror: Tournament) -> None:
    """Takes out of the registers what they kept of a mirror's erased players. No other tournament is changed."""
    ties = Tie.objects.filter(player__team__tournament=mirror).exclude(name="").select_related("member", "player__team")
    for tie in ties:
        if is_stand_in(tie.player.name, tie.player.team.number, tie.player.number):
            with changing_season(tie.member.season_id) as season:
                Tie.objects.filter(pk=tie.pk).update(name="", licence="")
                person = register_of(season).by_member.get(tie.member.number)
                if person and all(each.erased for each in person.appearances):
                    season.members.filter(number__in=person.members).update(typed={}, inherited={})
                log_season(season, PROGRAM, ERASED, after={"members": [tie.member.number]})


class _Forgetting:
    def __init__(self, by: Actor) -> None:
        self.by = by
        self.players: dict[int, Player] = {}
        self.names: list[str] = []
        self.registers: list[Season] = []
        self.left: list[str] = []
        # Each season's id with a player's, for the people who have been dealt with.
        self.followed: set[tuple[int, int]] = set()

    def forget(self, season: Season, person: Person) -> list[Player]:
        """Returns the players who have yet to be followed into their other seasons."""
        self.followed |= {(season.pk, each.player_id) for each in person.appearances}
        named = _players_of(person).exclude(pk__in=[each.player_id for each in person.appearances if each.erased])
        own = list(named.filter(team__tournament__in=_within_reach(self.by)))
        beyond = [player for player in named if player not in own]
        member = member_of(season, person)
        tie_players(person, member)
        is_director = seasons_of_actor(self.by).filter(pk=season.pk).exists()
        if is_director or not beyond:
            season.members.filter(number__in=person.members).update(typed={}, inherited={})
            _drop_lapsed_ties(season, person)
        if is_director:
            self.names += person.names
            self.registers += [] if beyond else [season]
            self.left += [_out_of_reach(player.team.tournament) for player in beyond]
        elif beyond:
            self.left.append(_("Other events of a season that you do not direct. Ask its director."))
        log_season(season, self.by, ERASED, after={"members": [member.number]})
        new = [player for player in own if player.pk not in self.players]
        self.players |= {player.pk: player for player in new}
        return new

    def result(self) -> Elsewhere:
        erased = [*map(_in_event, self.players.values()), *map(_in_register, self.registers)]
        left = [*self.left, *self._in_other_registers()]
        return Elsewhere(list(self.players.values()), self.names, erased, list(dict.fromkeys(left)))

    def _in_other_registers(self) -> Iterator[str]:
        """A season that started from another has its own copy of the name, which may be a namesake's."""
        sought = set(map(plain, self.names))
        for season in seasons_of_actor(self.by) if sought else ():
            for typed, inherited in season.members.values_list("typed", "inherited"):
                if sought.intersection(map(plain, [typed.get("name", ""), *inherited.get("names", ())])):
                    yield _in_register(season)


def _within_reach(by: Actor) -> QuerySet[Tournament]:
    return managed_by_actor(by).filter(is_mirror=False)


def _out_of_reach(tournament: Tournament) -> str:
    if tournament.is_mirror:
        sentence = _("The mirror “%(tournament)s”. Erase the player where that tournament is run.")
    else:
        sentence = _("The tournament “%(tournament)s”, which you do not direct.")
    return sentence % {"tournament": tournament}


def _players_of(person: Person) -> QuerySet[Player]:
    players = Player.objects.filter(pk__in=[each.player_id for each in person.appearances])
    return players.select_related("team__tournament").order_by("pk")


def _drop_lapsed_ties(season: Season, person: Person) -> None:
    """Such a tie remembers who had a place on a team before it went to someone else."""
    ties = Tie.objects.filter(member__season=season, member__number__in=person.members).exclude(name="")
    own = {"", *(licence_key(each.licence) for each in person.appearances)}
    for tie in ties.select_related("player"):
        # A namesake who is apart only by a licence would be this person again, once theirs is erased.
        if not still_fits(tie, tie.player) or licence_key(tie.player.licence) not in own:
            tie.delete()


def _in_event(player: Player) -> str:
    facts = {"name": player.name, "team": player.team, "tournament": player.team.tournament}
    return _("%(name)s (%(team)s), in “%(tournament)s”.") % facts


def _in_register(season: Season) -> str:
    return _("The register of “%(season)s”.") % {"season": season}
