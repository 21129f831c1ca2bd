from django.urls import path

from desk.api import erasure as erasure_calls
from desk.api import people as people_calls
from desk.api import tournaments as calls
from desk.api.log import LogView
from desk.pages import erasure, finishing, log, people, settings
from desk.urls.prefixes import API, DESK
from tournaments.account_pages import account

urlpatterns = [
    path("new/", settings.new_tournament, name="new_tournament"),
    path("account/", account, name="account"),
    path("join/<str:key>/", people.join, name="join"),
    path(DESK + "settings/", settings.settings, name="desk_settings"),
    path(DESK + "settings/people/", people.people, name="desk_people"),
    path(DESK + "settings/erase/", erasure.players, name="desk_erase"),
    path(DESK + "settings/erase/<int:player_id>/", erasure.erase, name="desk_erase_player"),
    path(DESK + "settings/finish/", finishing.finish, name="desk_finish"),
    path(DESK + "log/", log.log, name="desk_log"),
    path("api/v1/tournaments/", calls.TournamentsView.as_view(), name="api_tournaments"),
    path(API, calls.SettingsView.as_view(), name="api_tournament"),
    path(API + "dry-run/", calls.DryRunView.as_view(), name="api_dry_run"),
    path(API + "finish/", calls.FinishView.as_view(), name="api_finish"),
    path(API + "reopen/", calls.ReopenView.as_view(), name="api_reopen"),
    path(API + "log/", LogView.as_view(), name="api_log"),
    path(API + "erasure/", erasure_calls.ErasablePlayersView.as_view(), name="api_erasable"),
    path(API + "erasure/<int:player_id>/", erasure_calls.EraseView.as_view(), name="api_erase"),
    path(API + "people/", people_calls.PeopleView.as_view(), name="api_people"),
    path(API + "people/<int:user_id>/", people_calls.PersonView.as_view(), name="api_person"),
    path(API + "invitations/", people_calls.InvitationsView.as_view(), name="api_invitations"),
    path(API + "invitations/<int:invitation_id>/", people_calls.InvitationView.as_view(), name="api_invitation"),
    path("api/v1/join/<str:key>/", people_calls.JoinView.as_view(), name="api_join"),
    path("api/v1/account/password/", people_calls.PasswordView.as_view(), name="api_password"),
    path("api/v1/account/tokens/", people_calls.TokensView.as_view(), name="api_tokens"),
    path("api/v1/account/tokens/<int:token_id>/", people_calls.TokenView.as_view(), name="api_token"),
]
