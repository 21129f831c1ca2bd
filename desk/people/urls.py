from django.urls import path

from desk.people.api import accounts as accounts_api
from desk.people.api import erasure as erasure_api
from desk.people.api import roles as roles_api
from desk.people.pages import accounts, erasure, roles
from desk.prefixes import API, DESK
from tournaments.account_pages import account

urlpatterns = [
    path("account/", account, name="account"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("join/<str:key>/", roles.join, name="join"),
    path(DESK + "settings/people/", roles.people, name="desk_people"),
    path(DESK + "settings/erase/", erasure.players, name="desk_erase"),
    path(DESK + "settings/erase/<int:player_id>/", erasure.erase, name="desk_erase_player"),
    path(API + "erasure/", erasure_api.ErasablePlayersView.as_view(), name="api_erasable"),
    path(API + "erasure/<int:player_id>/", erasure_api.EraseView.as_view(), name="api_erase"),
    path(API + "people/", roles_api.PeopleView.as_view(), name="api_people"),
    path(API + "people/<int:user_id>/", roles_api.PersonView.as_view(), name="api_person"),
    path(API + "invitations/", roles_api.InvitationsView.as_view(), name="api_invitations"),
    path(API + "invitations/<int:invitation_id>/", roles_api.InvitationView.as_view(), name="api_invitation"),
    path("api/v1/join/<str:key>/", roles_api.JoinView.as_view(), name="api_join"),
    path("api/v1/account/password/", accounts_api.PasswordView.as_view(), name="api_password"),
    path("api/v1/account/tokens/", accounts_api.TokensView.as_view(), name="api_tokens"),
    path("api/v1/account/tokens/<int:token_id>/", accounts_api.TokenView.as_view(), name="api_token"),
    path("api/v1/accounts/", accounts_api.AccountsView.as_view()),
    path("api/v1/accounts/<int:user_id>/", accounts_api.AccountView.as_view()),
]
