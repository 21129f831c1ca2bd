from django.urls import path

from desk.erasure import api, pages
from desk.prefixes import API, DESK

urlpatterns = [
    path(DESK + "settings/erase/", pages.players, name="desk_erase"),
    path(DESK + "settings/erase/<int:player_id>/", pages.erase, name="desk_erase_player"),
    path(API + "erasure/", api.ErasablePlayersView.as_view(), name="api_erasable"),
    path(API + "erasure/<int:player_id>/", api.EraseView.as_view(), name="api_erase"),
]
