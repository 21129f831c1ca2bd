from django.urls import path

from desk.captains import api, pages, result_pages

LINK = "team/<slug:key>/"
LINK_API = "api/v1/team-links/<slug:key>/"

urlpatterns = [
    path(LINK, pages.team, name="team_link"),
    path(LINK + "confirm/", pages.confirm, name="team_link_confirm"),
    path(LINK + "games/<int:game_id>/", pages.game, name="team_link_game"),
    path(LINK + "matches/<int:match_id>/", pages.match, name="team_link_match"),
    path(LINK + "matches/<int:match_id>/result/", result_pages.result, name="team_link_result"),
    path(LINK_API, api.TeamLinkView.as_view(), name="api_team_link"),
    path(LINK_API + "games/<int:game_id>/confirm/", api.LinkConfirmView.as_view(), name="api_link_confirm"),
    path(LINK_API + "games/<int:game_id>/dispute/", api.LinkDisputeView.as_view(), name="api_link_dispute"),
    path(LINK_API + "matches/<int:match_id>/", api.LinkMatchView.as_view(), name="api_link_match"),
    path(LINK_API + "matches/<int:match_id>/result/", api.LinkResultView.as_view()),
    path(LINK_API + "matches/<int:match_id>/result/confirm/", api.LinkResultConfirmView.as_view()),
    path(LINK_API + "matches/<int:match_id>/result/dispute/", api.LinkResultDisputeView.as_view()),
]
