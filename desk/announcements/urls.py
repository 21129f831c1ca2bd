from django.urls import path

from desk.announcements import api
from desk.prefixes import API

urlpatterns = [
    path(API + "announcements/", api.AnnouncementsView.as_view(), name="api_announcements"),
    path(API + "announcements/<int:announcement_id>/", api.AnnouncementView.as_view(), name="api_announcement"),
]
