"""Lists the teams as a roster that imports again, and makes a template for a new one."""

from django.utils.translation import gettext as _

from files.reading.own_words import TITLES
from files.reading.quoted_names import as_written, teams_as_written
from files.reading.roster_home import Home
from files.writing.listing import Cell, Listing
from tournaments.models import Tournament

# Made up: any likeness to real people or clubs is chance.
SAMPLE_TEAMS = ("Doble Seis", "La Salida")
SAMPLE_NAMES = ("Ana", "Luis", "Carmen", "Iván", "Pilar", "Tomás", "Rocío", "Héctor", "Inés", "Óscar", "Marta", "Ramón")
SAMPLE_SURNAMES = ("Acosta", "Núñez")


def teams(tournament: Tournament) -> Listing:
    """Lists the teams as a roster."""
    if tournament.entrant.is_individual:
        return _individuals(tournament)
    rows: list[dict[str, Cell]] = []
    entered = tournament.teams.prefetch_related("players")
    names = teams_as_written({team.pk: team.name for team in entered}, tournament.name)
    for team in entered:
        about: dict[str, Cell] = {
            "team": names[team.pk],
            "club": as_written(team.club),
            "team_tags": ", ".join(team.tags),
            "venue": as_written(team.venue),
            "usual_day": str(Home(day=team.usual_day)),
            "usual_time": str(Home(at=team.usual_time)),
        }
        players = [
            {"player": as_written(p.name), "licence": as_written(p.licence), "tags": ", ".join(p.tags)}
            for p in team.lineup
        ]
        rows += [{**about, **player} for player in players or [{}]]
    columns = _roster_columns(tournament) | {"tags": _("Tags"), "team_tags": _("Team tags")}
    if any(team.venue or team.usual_day or team.usual_time for team in entered):
        columns |= _home_columns()
    return Listing(TITLES["teams"], columns, rows, ("licence", "club", "tags", "team_tags"), sections=("team",))


def _individuals(tournament: Tournament) -> Listing:
    rows: list[dict[str, Cell]] = []
    entered = tournament.teams.prefetch_related("players")
    names = teams_as_written({team.pk: team.name for team in entered}, tournament.name)
    for team in entered:
        tags = dict.fromkeys([*team.tags, *(tag for player in team.lineup for tag in player.tags)])
        licence = next((player.licence for player in team.lineup), "")
        rows.append(
            {
                "player": names[team.pk],
                "licence": as_written(licence),
                "club": as_written(team.club),
                "tags": ", ".join(tags),
            }
        )
    return Listing(TITLES["players"], _roster_columns(tournament) | {"tags": _("Tags")}, rows, ("licence", "tags"))


def roster_template(tournament: Tournament) -> Listing:
    belongs_to = "club" if tournament.entrant.is_individual else "team"
    rows: list[dict[str, Cell]] = [
        {belongs_to: team, "player": f"{name} {surname}"}
        for team, surname in zip(SAMPLE_TEAMS, SAMPLE_SURNAMES, strict=True)
        for name in SAMPLE_NAMES[: tournament.entrant.size]
    ]
    if tournament.entrant.is_individual:
        return Listing(TITLES["players"], _roster_columns(tournament), rows)
    columns = _roster_columns(tournament) | (_home_columns() if tournament.is_league else {})
    return Listing(TITLES["teams"], columns, rows, sections=("team",))


def _home_columns() -> dict[str, str]:
    return {"venue": _("Venue"), "usual_day": _("Usual day"), "usual_time": _("Usual time")}


def _roster_columns(tournament: Tournament) -> dict[str, str]:
    team = {} if tournament.entrant.is_individual else {"team": _("Team")}
    return team | {"player": _("Player"), "licence": _("Licence"), "club": _("Club")}
