from django.urls import path

from desk.pages import files
from desk.urls.prefixes import DESK

urlpatterns = [
    path(DESK + "teams/import/", files.roster, name="desk_roster"),
    path(DESK + "files/", files.files, name="desk_files"),
]
