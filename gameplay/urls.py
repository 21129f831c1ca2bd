from django.urls import path

from gameplay import api

urlpatterns = [
    path("api/v1/games/<int:game_id>/", api.GameView.as_view(), name="api_game"),
    path("api/v1/games/<int:game_id>/hands/", api.HandsView.as_view(), name="api_hands"),
    path("api/v1/games/<int:game_id>/hands/<int:number>/", api.HandView.as_view(), name="api_hand"),
    path("api/v1/games/<int:game_id>/result/", api.ResultView.as_view(), name="api_result"),
]
