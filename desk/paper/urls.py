from django.urls import path

from desk.paper.pages import cards, print_and_project, result_prints, round_prints, season_prints
from desk.prefixes import DESK

HALL = DESK + "hall/"
ROUND = HALL + "rounds/<int:number>/"

urlpatterns = [
    path(HALL, print_and_project.print_and_project, name="desk_paper"),
    path(HALL + "cards/", cards.cards, name="paper_cards"),
    path(HALL + "links/", cards.slips, name="paper_slips"),
    path(HALL + "sheet/", round_prints.spare_sheet, name="paper_spare_sheet"),
    path(HALL + "standings/", result_prints.standings, name="paper_standings"),
    path(HALL + "clubs/", result_prints.clubs, name="paper_clubs"),
    path(HALL + "crosstable/", result_prints.crosstable, name="paper_crosstable"),
    path(HALL + "calendar/", season_prints.calendar, name="paper_calendar"),
    path(HALL + "diplomas/", result_prints.diplomas, name="paper_diplomas"),
    path(ROUND + "seating/", round_prints.seating, name="paper_seating"),
    path(ROUND + "names/", round_prints.names, name="paper_names"),
    path(ROUND + "sheets/", round_prints.sheets, name="paper_sheets"),
    path(ROUND + "filled/", round_prints.filled, name="paper_filled_sheets"),
    path(ROUND + "matches/", round_prints.match_sheets, name="paper_match_sheets"),
]
