from django.urls import path

from desk.prefixes import API, DESK
from desk.setup import api
from desk.setup.pages import finishing, settings

urlpatterns = [
    path("new/", settings.new_tournament, name="new_tournament"),
    path(DESK + "settings/", settings.settings, name="desk_settings"),
    path(DESK + "settings/finish/", finishing.finish, name="desk_finish"),
    path("api/v1/tournaments/", api.TournamentsView.as_view(), name="api_tournaments"),
    path(API, api.SettingsView.as_view(), name="api_tournament"),
    path(API + "dry-run/", api.DryRunView.as_view(), name="api_dry_run"),
    path(API + "finish/", api.FinishView.as_view(), name="api_finish"),
    path(API + "reopen/", api.ReopenView.as_view(), name="api_reopen"),
]
