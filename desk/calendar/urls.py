from django.urls import path

from desk.calendar import api, pages
from desk.prefixes import API, DESK

urlpatterns = [
    path(DESK + "calendar/", pages.calendar, name="desk_calendar"),
    path(API + "calendar/", api.CalendarView.as_view()),
    path(API + "pending/", api.PendingView.as_view()),
]
