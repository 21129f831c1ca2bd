from django.urls import path

from desk.log import api, pages
from desk.prefixes import API, DESK

urlpatterns = [
    path(DESK + "log/", pages.log, name="desk_log"),
    path(API + "log/", api.LogView.as_view(), name="api_log"),
]
