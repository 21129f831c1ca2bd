from django.urls import path

from desk.api import disruptions as api_disruptions
from desk.api import drafts as api_drafts
from desk.api import matches as api_matches
from desk.api import rounds as api_rounds
from desk.api import teams as api_teams
from desk.pages import drafts, matches, rounds, seeds, teams
from desk.urls.prefixes import API, DESK

ROUND = "rounds/<int:number>/"
DRAFT = ROUND + "draft/"
MATCH = "matches/<int:match_id>/"
TEAM = "teams/<int:team_id>/"

urlpatterns = [
    path(DESK, rounds.desk, name="desk"),
    path(DESK + "rounds/seeds/", seeds.seeds, name="desk_seeds"),
    path(DESK + "rounds/schedule/", rounds.schedule, name="desk_schedule"),
    path(DESK + ROUND, rounds.round, name="desk_round"),
    path(DESK + ROUND + "publish/", rounds.publish, name="desk_publish"),
    path(DESK + ROUND + "terms/", rounds.terms, name="desk_round_terms"),
    path(DESK + ROUND + "take-back/", rounds.take_back, name="desk_take_back"),
    path(DESK + DRAFT, drafts.draft, name="desk_draft"),
    path(DESK + "rounds/" + MATCH, matches.match, name="desk_match"),
    path(DESK + "teams/", teams.teams, name="desk_teams"),
    path(DESK + TEAM, teams.team, name="desk_team"),
    path(DESK + TEAM + "check-in/", teams.check_in, name="desk_check_in"),
    path(DESK + TEAM + "players/<int:player_id>/", teams.player, name="desk_player"),
    path(API + "teams/", api_teams.TeamsView.as_view(), name="api_teams"),
    path(API + TEAM, api_teams.TeamView.as_view(), name="api_team"),
    path(API + TEAM + "players/", api_teams.PlayersView.as_view()),
    path(API + TEAM + "players/<int:player_id>/", api_teams.PlayerView.as_view()),
    path(API + TEAM + "withdraw/", api_disruptions.WithdrawView.as_view()),
    path(API + TEAM + "disqualify/", api_disruptions.DisqualifyView.as_view()),
    path(API + TEAM + "return/", api_disruptions.ReturnView.as_view()),
    path(API + TEAM + "substitute/", api_disruptions.SubstituteView.as_view()),
    path(API + TEAM + "adjustments/", api_disruptions.AdjustmentsView.as_view()),
    path(API + TEAM + "adjustments/<int:adjustment_id>/", api_disruptions.AdjustmentView.as_view()),
    path(API + "seeds/", api_drafts.SeedsView.as_view()),
    path(API + "seeds/draw/", api_drafts.DrawView.as_view()),
    path(API + "schedule/", api_rounds.ScheduleView.as_view()),
    path(API + "places/", api_rounds.PlacesView.as_view()),
    path(API + "rounds/", api_rounds.RoundsView.as_view(), name="api_rounds"),
    path(API + ROUND, api_rounds.RoundView.as_view(), name="api_round"),
    path(API + ROUND + "take-back/", api_rounds.TakeBackView.as_view()),
    path(API + DRAFT, api_drafts.DraftView.as_view()),
    path(API + DRAFT + "swap/", api_drafts.SwapView.as_view()),
    path(API + DRAFT + "pair/", api_drafts.PairView.as_view()),
    path(API + DRAFT + "leave-out/", api_drafts.LeaveOutView.as_view()),
    path(API + DRAFT + "move/", api_drafts.MoveView.as_view()),
    path(API + DRAFT + "publish/", api_drafts.PublishDraftView.as_view()),
    path(API + MATCH, api_matches.MatchView.as_view()),
    path(API + MATCH + "absent/", api_matches.TeamAbsentView.as_view()),
    path(API + MATCH + "deciding-game/", api_matches.DecidingGameView.as_view()),
]
