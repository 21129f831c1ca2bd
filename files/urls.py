from django.urls import include, path

from common.forms import takes_files
from desk.prefixes import API, DESK
from files import api
from files.pages import files, rosters
from tournaments import limits

urlpatterns = [
    path(DESK + "teams/import/", rosters.roster, name="desk_roster"),
    path(DESK + "teams/import/<int:upload_id>/", rosters.preview, name="desk_roster_preview"),
    path(DESK + "files/", files.files, name="desk_files"),
    path(DESK + "files/imports/<int:upload_id>/", files.sheet_import, name="desk_import"),
    path(DESK + "files/<str:file>", files.download, name="desk_download"),
    path("archives/new/", files.import_archive, name="import_archive"),
    path("backup/", files.backup, name="backup"),
    path(API + "roster/", takes_files(limits.ROSTER_BYTES)(api.RosterView.as_view())),
    path(API + "sheets/", takes_files(limits.SHEET_BYTES)(api.SheetsView.as_view())),
    path(API + "sheets/<int:upload_id>/", api.SheetImportView.as_view()),
    path(API + "files/<str:file>", api.DownloadView.as_view()),
    path("api/v1/archives/", takes_files(limits.ARCHIVE_BYTES)(api.ArchivesView.as_view())),
    path("api/v1/archives/schema/", api.ArchiveSchemaView.as_view()),
    path("api/v1/backup/", api.BackupView.as_view()),
    path("", include("files.logos.urls")),
]
