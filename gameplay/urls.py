from django.urls import path

from gameplay import api

urlpatterns = [
    path("api/v1/games/<int:game_id>/", api.GameView.as_view(), name="api_game"),
    path("api/v1/games/<int:game_id>/hands/", api.HandsView.as_view(), name="api_hands"),
    path("api/v1/games/<int:game_id>/hands/<int:number>/", api.HandView.as_view(), name="api_hand"),
    path("api/v1/games/<int:game_id>/result/", api.ResultView.as_view(), name="api_result"),
    path("api/v1/games/<int:game_id>/penalties/", api.PenaltiesView.as_view(), name="api_penalties"),
    path("api/v1/games/<int:game_id>/penalties/<int:penalty_id>/", api.PenaltyView.as_view(), name="api_penalty"),
    path("api/v1/games/<int:game_id>/players/", api.GamePlayersView.as_view(), name="api_game_players"),
    path("api/v1/games/<int:game_id>/confirm/", api.ConfirmView.as_view(), name="api_confirm"),
    path("api/v1/games/<int:game_id>/dispute/", api.DisputeView.as_view(), name="api_dispute"),
    path("api/v1/games/<int:game_id>/swap/", api.SwapView.as_view(), name="api_swap"),
    path("api/v1/games/<int:game_id>/swap-sides/", api.SwapSidesView.as_view(), name="api_swap_sides"),
]
