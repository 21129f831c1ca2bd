from django.urls import path

from desk.prefixes import API, DESK
from desk.teams import pages
from desk.teams.api import disruptions, entering

TEAM = "teams/<int:team_id>/"

urlpatterns = [
    path(DESK + "teams/", pages.teams, name="desk_teams"),
    path(DESK + TEAM, pages.team, name="desk_team"),
    path(DESK + TEAM + "check-in/", pages.check_in, name="desk_check_in"),
    path(DESK + TEAM + "players/<int:player_id>/", pages.player, name="desk_player"),
    path(API + "teams/", entering.TeamsView.as_view(), name="api_teams"),
    path(API + TEAM, entering.TeamView.as_view(), name="api_team"),
    path(API + TEAM + "players/", entering.PlayersView.as_view()),
    path(API + TEAM + "players/<int:player_id>/", entering.PlayerView.as_view()),
    path(API + TEAM + "withdraw/", disruptions.WithdrawView.as_view()),
    path(API + TEAM + "disqualify/", disruptions.DisqualifyView.as_view()),
    path(API + TEAM + "return/", disruptions.ReturnView.as_view()),
    path(API + TEAM + "substitute/", disruptions.SubstituteView.as_view()),
    path(API + TEAM + "adjustments/", disruptions.AdjustmentsView.as_view()),
    path(API + TEAM + "adjustments/<int:adjustment_id>/", disruptions.AdjustmentView.as_view()),
]
