from django.urls import path

from desk.discipline import api, pages
from desk.prefixes import API, DESK

SUSPENSIONS = "teams/<int:team_id>/suspensions/"
LINEUP = "matches/<int:match_id>/line-ups/<int:team_id>/"

urlpatterns = [
    path(DESK + SUSPENSIONS, pages.suspensions, name="desk_suspensions"),
    path(DESK + "rounds/" + LINEUP, pages.lineup, name="desk_lineup"),
    path(API + SUSPENSIONS, api.SuspensionsView.as_view()),
    path(API + SUSPENSIONS + "<int:suspension_id>/", api.SuspensionView.as_view()),
    path(API + LINEUP, api.MatchLineupView.as_view()),
]
