from django.urls import path

from common.forms import takes_files
from seasons.desk.api import register_calls, season_calls
from seasons.desk.pages import member_pages, register_pages, season_pages, starting
from seasons.prefixes import API, DESK
from tournaments import limits

urlpatterns = [
    path("seasons/", starting.seasons, name="seasons"),
    path(DESK, season_pages.events, name="season_desk"),
    path(DESK + "events/<slug:slug>/", season_pages.event, name="season_desk_event"),
    path(DESK + "settings/", season_pages.settings, name="season_settings"),
    path(DESK + "archive/", season_pages.archive, name="season_archive"),
    path(DESK + "log/", season_pages.log, name="season_log"),
    path(DESK + "register/", register_pages.register, name="season_register"),
    path(DESK + "questions/", register_pages.questions, name="season_questions"),
    path(DESK + "register/<slug:person>/", member_pages.member, name="season_member"),
    path(DESK + "register/<slug:person>/erase/", member_pages.erase, name="season_erase"),
    path("api/v1/seasons/", season_calls.SeasonsView.as_view()),
    path("api/v1/season-archives/", takes_files(limits.ARCHIVE_BYTES)(season_calls.SeasonArchivesView.as_view())),
    path(API, season_calls.SeasonSettingsView.as_view()),
    path(API + "tournaments/<slug:slug>/", season_calls.SeasonEventView.as_view()),
    path(API + "directors/", season_calls.SeasonDirectorsView.as_view()),
    path(API + "directors/<int:director_id>/", season_calls.SeasonDirectorView.as_view()),
    path(API + "log/", season_calls.SeasonLogView.as_view()),
    path(API + "archive/", season_calls.SeasonArchiveView.as_view()),
    path(API + "members/", register_calls.MembersView.as_view()),
    path(API + "members/<slug:person>/", register_calls.MemberView.as_view()),
    path(API + "members/<slug:person>/reset/", register_calls.MemberResetView.as_view()),
    path(API + "members/<slug:person>/erase/", register_calls.MemberErasureView.as_view()),
    path(API + "questions/", register_calls.QuestionsView.as_view()),
    path(API + "decisions/", register_calls.DecisionsView.as_view()),
    path(API + "decisions/<int:decision_id>/", register_calls.DecisionView.as_view()),
]
