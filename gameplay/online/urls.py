from typing import Any

from django.urls import path

from gameplay.online.api import arranging as arranging_api
from gameplay.online.api import practice, seats, watching
from gameplay.online.pages import arranging, playing, replaying

GAME = "api/v1/games/<int:game_id>/"
SEAT = "api/v1/seats/<slug:key>/"
PRACTICE = "api/v1/practice/<slug:key>/"
HAND = "hands/<int:number>/"
NO_ACCOUNT: dict[str, Any] = {"authentication_classes": []}

urlpatterns = [
    path("play/<slug:key>/", playing.seat, name="seat"),
    path("practice/", playing.practice, name="practice"),
    path("practice/<slug:key>/", playing.practice_table, name="practice_table"),
    path("practice/<slug:key>/" + HAND, replaying.in_practice, name="practice_replay"),
    path("t/<slug:slug>/games/<int:game_id>/table/", playing.watch, name="watch"),
    path("t/<slug:slug>/games/<int:game_id>/" + HAND, replaying.in_tournament, name="replay"),
    path("desk/<slug:slug>/games/<int:game_id>/online/", arranging.at_desk, name="desk_online"),
    # Below the pad's two addresses, so that one relative link serves both.
    path("p/<str:code>/online/<uuid:uuid>/", arranging.by_code, name="pad_online"),
    path("referee/<slug:slug>/<int:number>/online/<uuid:uuid>/", arranging.as_referee, name="referee_online"),
    path(GAME + "online/", arranging_api.OnlineView.as_view(), name="api_online"),
    path(
        "api/v1/pads/<str:code>/online/<uuid:uuid>/",
        arranging_api.OnlineView.as_view(**NO_ACCOUNT),
        name="api_pad_online",
    ),
    path(GAME + "table/", watching.TableView.as_view(), name="api_table_on_screen"),
    path(GAME + "table/events/", watching.TableEventsView.as_view(), name="api_table_on_screen_events"),
    path(GAME + HAND + "replay/", watching.ReplayView.as_view(), name="api_replay"),
    path(GAME + HAND + "review/", watching.ReviewView.as_view(), name="api_review"),
    path(SEAT, seats.SeatView.as_view(), name="api_seat"),
    path(SEAT + "events/", seats.SeatEventsView.as_view(), name="api_seat_events"),
    path(SEAT + "plays/", seats.PlaysView.as_view(), name="api_plays"),
    path(SEAT + "cede/", seats.CedeView.as_view(), name="api_cede"),
    path(SEAT + "bots/", seats.BotsView.as_view(), name="api_seat_bots"),
    path(SEAT + HAND + "replay/", seats.SeatHandView.as_view(), name="api_seat_hand"),
    path("api/v1/practice/", practice.PracticeView.as_view(), name="api_practice"),
    path(PRACTICE, watching.TableView.as_view(**NO_ACCOUNT), name="api_practice_table"),
    path(PRACTICE + "events/", watching.TableEventsView.as_view(**NO_ACCOUNT), name="api_practice_events"),
    path(PRACTICE + "seats/", practice.FreeSeatView.as_view(), name="api_practice_seats"),
    path(PRACTICE + HAND + "replay/", watching.ReplayView.as_view(**NO_ACCOUNT), name="api_practice_replay"),
    path(PRACTICE + HAND + "review/", watching.ReviewView.as_view(**NO_ACCOUNT), name="api_practice_review"),
]
