"""What one tournament can offer to another: its teams, its pairs or its players, whichever the other is for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from desk.erasure.erasing import ERASED
from desk.sign_ups.details import Details, name_likeness
from desk.teams.pair_names import name_after
from tournaments import limits
from tournaments.access import Visitor, managed_by
from tournaments.entrants import EntrantKind
from tournaments.models import Player, Round, Team, Tournament
from tournaments.names import without_accents
from tournaments.team_entries import PlayerEntry, TeamEntry


class Caveat(TextChoices):
    ENTERED = "entered", gettext_lazy("Is in this tournament already")
    NAME_TAKEN = "name_taken", gettext_lazy("Its name is taken here")
    SHORT = "short", gettext_lazy("Short of players")
    ERASED = "erased", gettext_lazy("A player's details erased")
    OUT = "out", gettext_lazy("Left that tournament")


@dataclass
class Offer:
    name: str
    players: list[Player]
    team: Team
    tags: list[str]
    # An offer that has one is taken only if it is chosen, or not at all.
    caveat: Caveat | None = None
    # A list of teams often names no clubs, since the teams are the clubs.
    team_as_club: bool = False

    @property
    def club(self) -> str:
        return self.team.name if self.team_as_club else self.team.club

    @property
    def key(self) -> str:
        """Names the team and the players by their numbers, so that a choice lapses if the line-up changes."""
        return "-".join(map(str, [self.team.number, *(player.number for player in self.players)]))

    @property
    def is_possible(self) -> bool:
        return self.caveat not in (Caveat.ENTERED, Caveat.NAME_TAKEN, Caveat.SHORT)

    @property
    def people(self) -> frozenset[str]:
        return frozenset(without_accents(player.name) for player in self.players)

    def team_entry(self, tournament: Tournament) -> TeamEntry:
        players = [PlayerEntry(player.name, player.licence, player.tags) for player in self.players]
        entry = TeamEntry(self.name, players, self.club, self.tags)
        # A championship has one hall, and a venue would send its players elsewhere. Those who come singly have no home.
        return entry.at_home_of(self.team) if tournament.is_league and len(players) != 1 else entry


def sources_for(tournament: Tournament, user: Visitor) -> list[Tournament]:
    """Lists the director's other tournaments that have something to offer."""
    others = _others(tournament, user).filter(pk__in=Team.objects.values("tournament"))
    return [source for source in others if _fits(source.entrant, tournament.entrant)]


def played_sources_for(tournament: Tournament, user: Visitor) -> QuerySet[Tournament]:
    """Lists the director's other tournaments that may have places to seed from."""
    return _others(tournament, user).filter(pk__in=Round.objects.published().values("tournament"))


def source_named(slug: str, tournament: Tournament, user: Visitor) -> Tournament:
    source = _others(tournament, user).filter(slug=slug).first()
    if source is None:
        raise Refusal(_("Name another tournament that you direct."), field="source")
    return source


def offers_of(source: Tournament, tournament: Tournament) -> list[Offer]:
    if not _fits(source.entrant, tournament.entrant):
        message = _("The entries of “%(tournament)s” have too few players to be entries here.")
        raise Refusal(message % {"tournament": source}, code="other_kind", field="source")
    teams = source.teams.prefetch_related("players")
    offers = [offer for team in teams for offer in _split(team, source.entrant, tournament.entrant)]
    if source.entrant.has_pairs and not tournament.entrant.has_pairs and not any(team.club for team in teams):
        offers = [replace(offer, team_as_club=True) for offer in offers]
    namesakes = Counter(name_likeness(offer.name) for offer in offers if offer.is_possible)
    here = [Details.of_team(team) for team in tournament.teams.prefetch_related("players")]
    by_name, line_ups = {name_likeness(each.name): each.people for each in here}, {each.people for each in here}
    erased = set(source.log.filter(action=ERASED).values_list("team_number", "after__player"))
    for offer in (offer for offer in offers if offer.is_possible):
        has_namesake = namesakes[name_likeness(offer.name)] > 1
        if has_namesake and offer.name != offer.team.name:
            offer.name = f"{offer.name} ({offer.team.name})"[: limits.NAME_LENGTH]
        if (people := by_name.get(name_likeness(offer.name))) is not None:
            offer.caveat = Caveat.ENTERED if people == offer.people else Caveat.NAME_TAKEN
        elif offer.people and offer.people in line_ups and not has_namesake:
            offer.caveat = Caveat.ENTERED
        elif any((offer.team.number, player.number) in erased for player in offer.players):
            offer.caveat = Caveat.ERASED
        elif offer.team.is_out:
            offer.caveat = Caveat.OUT
    return offers


def _others(tournament: Tournament, user: Visitor) -> QuerySet[Tournament]:
    """A demo's made-up teams would no longer be marked as such in a real tournament."""
    others = managed_by(user).exclude(pk=tournament.pk)
    return others if tournament.demo else others.filter(demo=False)


def _fits(source: EntrantKind, wanted: EntrantKind) -> bool:
    return source.has_pairs or source.size >= wanted.size


def _split(team: Team, source: EntrantKind, wanted: EntrantKind) -> Iterator[Offer]:
    lineup = team.lineup
    if wanted.has_pairs or source.size == wanted.size:
        yield Offer(team.name, lineup, team, team.tags)
    elif not lineup:
        yield Offer(team.name, [], team, [], Caveat.SHORT)
    elif wanted.is_individual:
        yield from (Offer(player.name, [player], team, [*team.tags, *player.tags]) for player in lineup)
    else:
        # Reserves have no partner.
        for first in range(0, min(len(lineup), source.size), 2):
            pair = lineup[first : first + 2]
            yield Offer(name_after(pair), pair, team, team.tags, Caveat.SHORT if len(pair) == 1 else None)
