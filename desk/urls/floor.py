from django.urls import path

from desk.pages import games
from desk.urls.prefixes import DESK

urlpatterns = [
    path(DESK + "games/<int:game_id>/", games.game, name="desk_game"),
    path(DESK + "games/<int:game_id>/hands/<int:number>/", games.hand, name="desk_hand"),
]
