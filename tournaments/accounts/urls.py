from django.contrib.auth.views import LogoutView
from django.urls import path

from common.sendings import repeatable
from tournaments.accounts import api, pages

urlpatterns = [
    path("setup/<str:key>/", pages.setup, name="setup"),
    path("login/", repeatable(pages.SignIn.as_view()), name="login"),
    path("logout/", repeatable(LogoutView.as_view()), name="logout"),
    path("account/", pages.account, name="account"),
    path("accounts/", pages.accounts, name="accounts"),
    path("api/v1/account/password/", api.PasswordView.as_view(), name="api_password"),
    path("api/v1/account/tokens/", api.TokensView.as_view(), name="api_tokens"),
    path("api/v1/account/tokens/<int:token_id>/", api.TokenView.as_view(), name="api_token"),
    path("api/v1/accounts/", api.AccountsView.as_view()),
    path("api/v1/accounts/<int:user_id>/", api.AccountView.as_view()),
]
