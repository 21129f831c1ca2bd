from django.urls import path

from seasons.prefixes import API, DESK, PUBLIC
from seasons.public import api, pages

urlpatterns = [
    path(PUBLIC, pages.season_home, name="season"),
    path(PUBLIC + "ranking/", pages.people, name="season_ranking"),
    path(PUBLIC + "clubs/", pages.clubs, name="season_clubs"),
    path(PUBLIC + "people/<int:person_id>/", pages.person, name="season_person"),
    path(PUBLIC + "print/", pages.printed, name="season_print"),
    path(DESK + "ranking/<str:ranking_file>", pages.download, name="season_ranking_file"),
    path(API + "standings/", api.SeasonStandingsView.as_view()),
    path(API + "standings/clubs/", api.SeasonClubsView.as_view()),
    path(API + "standings/events/", api.RankedEventsView.as_view()),
    path(API + "standings/people/<int:person_id>/", api.SeasonPersonView.as_view()),
    path(API + "ranking/<str:ranking_file>", api.RankingFileView.as_view()),
]
