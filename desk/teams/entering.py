"""The doors for a team: enter it, change it, remove it."""

from dataclasses import replace

from django.db.models import Max, QuerySet
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from desk.teams.home_matches import home_of, played_matches_staying
from desk.teams.identity import settled
from desk.teams.pair_names import name_following_players
from gameplay.seating import seat_lineup
from tournaments.actors import Actor
from tournaments.changes import action, changing, differences, log
from tournaments.models import MATCH_TEAMS, Match, Round, Team, Tournament, any_of
from tournaments.systems import system_of_round
from tournaments.team_entries import TeamEntry, for_the_log, save_team

ADDED = action("team.added", gettext_lazy("Team entered"))
CHANGED = action("team.changed", gettext_lazy("Team changed"))
REMOVED = action("team.removed", gettext_lazy("Team removed"))


def add_team(tournament_id: int, entry: TeamEntry, by: Actor) -> Team:
    with changing(tournament_id) as tournament:
        team = Team(tournament=tournament, number=_next_number(tournament))
        if latest := tournament.round_set.published().last():
            team.group = system_of_round(latest).admit_late_team(tournament)
        save_team(team, entry)
        home = {name: fact for name, fact in home_of(team).items() if fact}
        log(tournament, by, ADDED, team_number=team.number, after=for_the_log(team) | home)
        return team


def change_team(tournament_id: int, team_id: int, entry: TeamEntry, by: Actor) -> bool:
    """Returns False if the team already stands so."""
    with changing(tournament_id) as tournament, name_following_players(team := team_of(tournament, team_id), by):
        if entry.players:
            entry = replace(entry, players=settled(team, entry.players))
        before, people_before = for_the_log(team) | _at_the_desk(team), _people(team)
        with played_matches_staying(team, entry):
            save_team(team, entry)
        changed = differences(before, for_the_log(team) | _at_the_desk(team))
        if "players" in changed.get("after", ()):
            seat_lineup(team)
        people = _people(team)
        if edited := [number for number, details in people_before.items() if people[number] != details]:
            changed["after"] = changed.get("after", {}) | {"players_edited": edited}
        if changed:
            log(tournament, by, CHANGED, team_number=team.number, **changed)
        return bool(changed)


def remove_team(tournament_id: int, team_id: int, by: Actor) -> None:
    """A draft that holds the team goes with it."""
    with changing(tournament_id) as tournament:
        team = team_of(tournament, team_id)
        if is_paired(team):
            message = tournament.entrant.desk_words.paired
            raise Conflict(message % {"team": team}, code="paired")
        for draft in _rounds_with(team, tournament.round_set.drafts()):
            draft.delete()
        log(tournament, by, REMOVED, team_number=team.number, before=for_the_log(team))
        team.delete()


def is_paired(team: Team) -> bool:
    return bool(_rounds_with(team, team.tournament.round_set.published()))


def team_of(tournament: Tournament, team_id: int) -> Team:
    if team := tournament.teams.filter(pk=team_id).first():
        return team
    raise Conflict(str(tournament.entrant.desk_words.gone), code="deleted")


def _next_number(tournament: Tournament) -> int:
    """A removed team's number is never given again, since the log still names that team by it."""
    highest = tournament.teams.aggregate(highest=Max("number"))["highest"]
    last_given = tournament.log.filter(action=ADDED).values_list("team_number", flat=True).first()
    return max(highest or 0, last_given or 0) + 1


def _rounds_with(team: Team, rounds: QuerySet[Round]) -> list[Round]:
    played = set(Match.objects.filter(any_of(MATCH_TEAMS, [team])).values_list("round", flat=True))
    return [round for round in rounds if round.pk in played or team.number in round.seeds]


def _at_the_desk(team: Team) -> dict[str, object]:
    return {"checked_in": team.checked_in, "pinned_table": team.pinned_table} | home_of(team)


def _people(team: Team) -> dict[int, tuple[object, ...]]:
    return {player.number: (player.name, player.licence, player.tags) for player in team.players.all()}
