from django.urls import path

from desk.prefixes import API, DESK
from desk.rounds.api import drafts as drafts_api
from desk.rounds.api import matches as matches_api
from desk.rounds.api import publishing as rounds_api
from desk.rounds.api import reseating as reseating_api
from desk.rounds.api import results_and_awards as results_api
from desk.rounds.pages import drafts, matches, reseating, round_results, rounds, seeds

ROUND = "rounds/<int:number>/"
DRAFT = ROUND + "draft/"
MATCH = "matches/<int:match_id>/"

urlpatterns = [
    path(DESK, rounds.desk, name="desk"),
    path(DESK + "rounds/seeds/", seeds.seeds, name="desk_seeds"),
    path(DESK + "rounds/schedule/", rounds.schedule, name="desk_schedule"),
    path(DESK + ROUND, rounds.round, name="desk_round"),
    path(DESK + ROUND + "publish/", rounds.publish, name="desk_publish"),
    path(DESK + ROUND + "terms/", rounds.terms, name="desk_round_terms"),
    path(DESK + ROUND + "take-back/", rounds.take_back, name="desk_take_back"),
    path(DESK + ROUND + "pair/", rounds.pair, name="desk_pair_late"),
    path(DESK + ROUND + "seats/", reseating.seats, name="desk_seats"),
    path(DESK + ROUND + "results/", round_results.results, name="desk_results"),
    path(DESK + DRAFT, drafts.draft, name="desk_draft"),
    path(DESK + "rounds/" + MATCH, matches.match, name="desk_match"),
    path(API + "seeds/", drafts_api.SeedsView.as_view()),
    path(API + "seeds/draw/", drafts_api.DrawView.as_view()),
    path(API + "schedule/", rounds_api.ScheduleView.as_view()),
    path(API + "places/", rounds_api.PlacesView.as_view()),
    path(API + "rounds/", rounds_api.RoundsView.as_view(), name="api_rounds"),
    path(API + ROUND, rounds_api.RoundView.as_view(), name="api_round"),
    path(API + ROUND + "take-back/", rounds_api.TakeBackView.as_view()),
    path(API + ROUND + "pair/", rounds_api.PairLateView.as_view()),
    path(API + ROUND + "swap/", reseating_api.SwapSeatsView.as_view()),
    path(API + ROUND + "absent/<int:team_id>/", reseating_api.PlayerAbsentView.as_view()),
    path(API + DRAFT, drafts_api.DraftView.as_view()),
    path(API + DRAFT + "swap/", drafts_api.SwapView.as_view()),
    path(API + DRAFT + "pair/", drafts_api.PairView.as_view()),
    path(API + DRAFT + "leave-out/", drafts_api.LeaveOutView.as_view()),
    path(API + DRAFT + "move/", drafts_api.MoveView.as_view()),
    path(API + DRAFT + "publish/", drafts_api.PublishDraftView.as_view()),
    path(API + MATCH, matches_api.MatchView.as_view()),
    path(API + MATCH + "result/", results_api.MatchResultView.as_view()),
    path(API + MATCH + "award/", results_api.AwardView.as_view()),
    path(API + MATCH + "absent/", matches_api.TeamAbsentView.as_view()),
    path(API + MATCH + "deciding-game/", matches_api.DecidingGameView.as_view()),
]
