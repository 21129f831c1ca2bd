from django.urls import include, path

from scoring.api import events, my_team, pictures, rankings
from scoring.pages import calendar, why
from scoring.pages import my_team as team_pages
from scoring.pages import pictures as picture_pages
from scoring.pages import rankings as standings_pages
from scoring.pages import rounds_and_games as round_pages
from scoring.pages.logo_files import logo_file
from scoring.screen import pages as screen
from scoring.share import api as share_calls
from scoring.share import pages as share

pages = [
    path("", standings_pages.teams, name="standings"),
    path("pairs/", standings_pages.pairs, name="pair_standings"),
    path("players/", standings_pages.players, name="player_standings"),
    path("clubs/", standings_pages.clubs, name="club_standings"),
    path("rounds/", round_pages.latest_round, name="latest_round"),
    path("rounds/<int:number>/", round_pages.round, name="round"),
    path("matches/<int:match_id>/", round_pages.match, name="match"),
    path("games/<int:game_id>/", round_pages.game, name="game"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("rules/", round_pages.rules, name="rules"),
    path("find/", team_pages.find_me, name="find"),
    path("teams/<int:team_id>/", team_pages.team, name="team"),
    path("teams/<int:team_id>/calendar.ics", calendar.feed, name="team_feed"),
    path("teams/<int:team_id>/totals/", why.totals, name="totals"),
    path("teams/<int:team_id>/why/<int:other_id>/", why.why, name="why"),
    path("crosstable/", picture_pages.crosstable, name="crosstable"),
    path("bracket/", picture_pages.bracket, name="bracket"),
    path("ranks/", picture_pages.ranks, name="ranks"),
    path("records/", picture_pages.records, name="records"),
    path("logos/<uuid:logo_id>.jpg", logo_file, name="logo"),
    path("share/", share.table, name="share_table"),
    path("share/podium/", share.podium, name="share_podium"),
    path("share/rounds/<int:number>/", share.round, name="share_round"),
    path("share/matches/<int:match_id>/", share.match, name="share_match"),
    path("screen/", screen.screen, name="screen"),
    path("screen/time/", screen.time, name="screen_time"),
]

calls = [
    path("standings/", rankings.StandingsView.as_view(), name="api_standings"),
    path("standings/pairs/", rankings.PairsView.as_view(), name="api_pair_standings"),
    path("standings/players/", rankings.PlayersView.as_view(), name="api_player_standings"),
    path("standings/clubs/", rankings.ClubsView.as_view(), name="api_club_standings"),
    path("events/", events.EventsView.as_view(), name="api_events"),
    path("find/", my_team.FindView.as_view(), name="api_find"),
    path("teams/<int:team_id>/next/", my_team.NextView.as_view(), name="api_next"),
    path("teams/<int:team_id>/totals/", my_team.TotalsView.as_view(), name="api_totals"),
    path("teams/<int:team_id>/why/<int:other_id>/", my_team.WhyView.as_view(), name="api_why"),
    path("crosstable/", pictures.CrosstableView.as_view(), name="api_crosstable"),
    path("bracket/", pictures.BracketView.as_view(), name="api_bracket"),
    path("ranks/", pictures.RanksView.as_view(), name="api_ranks"),
    path("records/", pictures.RecordsView.as_view(), name="api_records"),
    path("share/", share_calls.TablePostView.as_view()),
    path("share/podium/", share_calls.PodiumPostView.as_view()),
    path("share/rounds/<int:number>/", share_calls.RoundPostView.as_view()),
    path("share/matches/<int:match_id>/", share_calls.MatchPostView.as_view()),
]

urlpatterns = [path("t/<slug:slug>/", include(pages)), path("api/v1/tournaments/<slug:slug>/", include(calls))]
