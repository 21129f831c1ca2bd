from django.urls import path

from desk.paper import api, pages, round_pages
from desk.prefixes import API, DESK

HALL = DESK + "hall/"
ROUND = HALL + "rounds/<int:number>/"

urlpatterns = [
    path(HALL, pages.hall, name="desk_paper"),
    path(HALL + "cards/", pages.cards, name="paper_cards"),
    path(HALL + "links/", pages.slips, name="paper_slips"),
    path(HALL + "sheet/", round_pages.spare_sheet, name="paper_spare_sheet"),
    path(HALL + "standings/", pages.standings, name="paper_standings"),
    path(HALL + "crosstable/", pages.crosstable, name="paper_crosstable"),
    path(HALL + "diplomas/", pages.diplomas, name="paper_diplomas"),
    path(ROUND + "seating/", round_pages.seating, name="paper_seating"),
    path(ROUND + "names/", round_pages.names, name="paper_names"),
    path(ROUND + "sheets/", round_pages.sheets, name="paper_sheets"),
    path(ROUND + "filled/", round_pages.filled, name="paper_filled_sheets"),
    path(ROUND + "matches/", round_pages.match_sheets, name="paper_match_sheets"),
    path(API + "announcements/", api.AnnouncementsView.as_view(), name="api_announcements"),
    path(API + "announcements/<int:announcement_id>/", api.AnnouncementView.as_view(), name="api_announcement"),
    path(API + "tables/lay/", api.LayTablesView.as_view(), name="api_lay_tables"),
]
