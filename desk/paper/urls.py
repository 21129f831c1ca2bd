from django.urls import path

from desk.paper.pages import cards, hall, results, rounds
from desk.prefixes import DESK

HALL = DESK + "hall/"
ROUND = HALL + "rounds/<int:number>/"

urlpatterns = [
    path(HALL, hall.hall, name="desk_paper"),
    path(HALL + "cards/", cards.cards, name="paper_cards"),
    path(HALL + "links/", cards.slips, name="paper_slips"),
    path(HALL + "sheet/", rounds.spare_sheet, name="paper_spare_sheet"),
    path(HALL + "standings/", results.standings, name="paper_standings"),
    path(HALL + "crosstable/", results.crosstable, name="paper_crosstable"),
    path(HALL + "diplomas/", results.diplomas, name="paper_diplomas"),
    path(ROUND + "seating/", rounds.seating, name="paper_seating"),
    path(ROUND + "names/", rounds.names, name="paper_names"),
    path(ROUND + "sheets/", rounds.sheets, name="paper_sheets"),
    path(ROUND + "filled/", rounds.filled, name="paper_filled_sheets"),
    path(ROUND + "matches/", rounds.match_sheets, name="paper_match_sheets"),
]
