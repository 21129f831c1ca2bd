"""Finds rounds that are half paired. No door can leave one, so a finding means that the database was damaged."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from desk.rounds.byes import who_gave_up
from desk.rounds.publishing import PUBLISHED, since_publishing
from gameplay.models import Game
from tournaments.logged_matches import numbers_logged
from tournaments.models import MATCH_TEAMS, Match, Round, Tournament
from tournaments.pairing import SeatedGame, games_of_match


def broken_rounds(tournament: Tournament) -> Iterator[str]:
    """Yields a sentence for each fault."""
    rounds = list(tournament.round_set.all())
    published = {round.number for round in rounds if round.published_at}
    for number in range(1, rounds[-1].number if rounds else 0):
        if number not in published:
            yield _("Round %(number)s is not published, though a later one exists.") % {"number": number}
    tables = set(tournament.table_set.values_list("number", flat=True))
    for round in rounds:
        matches = list(round.matches.select_related(*MATCH_TEAMS))
        for fault in (*_of_teams(round, matches), *_of_games(round, matches, tables)):
            yield f"{round}: {fault}"


def _of_teams(round: Round, matches: list[Match]) -> Iterator[str]:
    places = Counter(team for match in matches for team in match.teams)
    for team, count in places.items():
        if count > 1:
            yield _("%(team)s is in more than one match.") % {"team": team}
    if round.published_at:
        # A team may be left out on purpose, so only the log can tell that a whole match has gone.
        entry = round.tournament.log.filter(action=PUBLISHED, round_number=round.number).order_by("id").last()
        paired = set(numbers_logged(entry and entry.after))
        for change in since_publishing(round).filter(action__startswith="seat.").order_by("id"):
            paired = paired.difference(numbers_logged(change.before)).union(numbers_logged(change.after))
        lost = paired - who_gave_up(round) - {team.number for team in places}
        for team in round.tournament.teams.filter(number__in=lost):
            yield _("%(team)s was paired, and is in no match.") % {"team": team}


def _of_games(round: Round, matches: list[Match], tables: set[int]) -> Iterator[str]:
    tournament = round.tournament
    stored = defaultdict(set)
    games = Game.objects.filter(match__round=round, deciding=False)
    for match_id, *seating in games.values_list("match", "rotation", "home_pair", "away_pair", "table"):
        stored[match_id].add(SeatedGame(*seating))
    for match in matches:
        due = set()
        if round.published_at and not match.is_bye:
            due = set(
                games_of_match(tournament.entrant.pairs_per_side, tournament.rotation_count, match.first_table or 0)
            )
        facts = {"match": match, "stored": len(stored[match.pk]), "due": len(due)}
        if len(stored[match.pk]) != len(due):
            yield _("The games of %(match)s number %(stored)s, and should number %(due)s.") % facts
        elif stored[match.pk] != due:
            yield _("The games of %(match)s are not seated as the rotation has it.") % facts
    uses = Counter((match.sitting, game.rotation, game.table) for match in matches for game in stored[match.pk])
    for table in sorted({table for (_sitting, _rotation, table), count in uses.items() if count > 1}):
        yield _("Table %(table)s has two games at once.") % {"table": table}
    for table in sorted({table for _sitting, _rotation, table in uses} - tables):
        yield _("The hall has no table %(table)s.") % {"table": table}
