"""A season's ranking as CSV files and as a workbook."""

from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from common.long_work import step_aside
from files.writing.downloads import SEPARATORS, as_csv, attachment
from files.writing.listing import Listing
from files.writing.workbook import as_workbook
from seasons.models import Season
from seasons.public.ranking_words import how_it_is_counted, plain_number, tag_or_404, what_is_missing
from seasons.ranking.current import has_many_players, ranking_of
from seasons.ranking.season_ranking import Ranking

WORKBOOK = "ranking.xlsx"


def _people(ranking: Ranking, tag: str) -> Listing:
    columns = {"rank": _("Rank"), "name": _("Name"), "club": _("Club"), "tags": _("Tags"), "points": _("Points")}
    columns |= {"events": _("Events"), "games": _("Games played"), "games_won": _("Games won")}
    rows = (
        {
            "rank": total.rank,
            "name": total.person.name,
            "club": total.person.club,
            "tags": ", ".join(total.person.tags),
            "points": plain_number(total.points),
            "events": len(total.earnings),
            "games": total.games,
            "games_won": total.games_won,
        }
        for total in ranking.people(tag)
    )
    return Listing(pgettext("of a season", "Ranking"), columns, rows, optional=("club", "tags"))


def _clubs(ranking: Ranking, tag: str) -> Listing:
    columns = {"rank": _("Rank"), "club": _("Club"), "points": _("Points"), "people": _("Players")}
    rows = (
        {"rank": club.rank, "club": club.name, "points": plain_number(club.points), "people": club.people}
        for club in ranking.clubs(tag)
    )
    return Listing(_("Clubs"), columns, rows)


def _results(ranking: Ranking, tag: str) -> Listing:
    columns = {"rank": _("Rank"), "name": _("Name"), "event_name": _("Tournament"), "team": _("Entered as")}
    columns |= {"club": _("Club"), "place": _("Place in the event"), "games_won": _("Games won")}
    columns |= {"for_place": _("For the place"), "for_wins": _("For games won"), "for_attendance": _("For playing")}
    columns |= {"weight": _("Weight"), "points": _("Points"), "counted": _("Points that count")}
    rows = (
        {
            "rank": total.rank,
            "name": total.person.name,
            "event_name": earning.event.name,
            "team": earning.entrant.team_name,
            "club": earning.entrant.club or total.person.club,
            "place": earning.entrant.place,
            "games_won": earning.games_won,
            "for_place": earning.for_place,
            "for_wins": earning.for_wins,
            "for_attendance": earning.for_attendance,
            "weight": plain_number(earning.event.weight),
            "points": plain_number(earning.points),
            "counted": plain_number(earning.points) if earning.counts else 0,
        }
        for total in ranking.people(tag)
        for earning in total.earnings
    )
    return Listing(_("Event by event"), columns, rows, optional=("club",), sections=("rank", "name"))


def _notes(ranking: Ranking) -> Listing:
    sentences = [*how_it_is_counted(ranking), *what_is_missing(ranking)]
    return Listing(_("How it is counted"), {"reason": _("How it is counted")}, ({"reason": s} for s in sentences))


LISTINGS: dict[str, Callable[[Ranking, str], Listing]] = {
    "people.csv": _people,
    "clubs.csv": _clubs,
    "results.csv": _results,
}
FILES = (WORKBOOK, *LISTINGS)


def ranking_download(season: Season, file: str, tag: str, separator: str) -> HttpResponse:
    if file not in FILES:
        raise Http404
    if has_many_players(season):
        step_aside(_("Writing the file…"))
    ranking = ranking_of(season)
    tag = tag_or_404(ranking, tag)
    if file == WORKBOOK:
        title = f"{season.name} · {tag}" if tag else season.name
        content = as_workbook(title, [*(listing(ranking, tag) for listing in LISTINGS.values()), _notes(ranking)])
    else:
        content = as_csv(LISTINGS[file](ranking, tag), SEPARATORS[separator])
    return attachment(content, f"{season.slug}-{file}")
