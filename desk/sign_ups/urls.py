from django.urls import path

from desk.prefixes import API, DESK
from desk.sign_ups.api import entrant as link_calls
from desk.sign_ups.api import sign_ups as calls
from desk.sign_ups.pages import entrant, sign_ups

ENTRY = "sign-ups/<int:entry_id>/"
LINK_API = "api/v1/entry-links/<slug:key>/"

urlpatterns = [
    path("t/<slug:slug>/sign-up/", entrant.form, name="sign_up"),
    path("entry/<slug:key>/", entrant.entry, name="entry_link"),
    path(DESK + "teams/sign-ups/", sign_ups.entries, name="desk_sign_ups"),
    path(DESK + "teams/" + ENTRY, sign_ups.decide, name="desk_sign_up"),
    path(API + "sign-ups/", calls.SignUpsView.as_view()),
    path(API + "sign-ups/accept/", calls.AcceptAllView.as_view()),
    path(API + ENTRY, calls.SignUpView.as_view()),
    path(API + ENTRY + "accept/", calls.AcceptView.as_view()),
    path(API + ENTRY + "refuse/", calls.RefuseView.as_view()),
    path(API + ENTRY + "put-back/", calls.PutBackView.as_view()),
    path(LINK_API, link_calls.EntryLinkView.as_view()),
    path(LINK_API + "cancel/", link_calls.CancelEntryView.as_view()),
]
