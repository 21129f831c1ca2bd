"""The REST calls for files. A file is sent as the request's body, or as the field `file` of a form."""

from dataclasses import asdict
from itertools import groupby
from typing import IO, Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import parsers, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import TimeOfDayField, asked
from common.refusals import FaultyRows, Refusal
from desk.backups import backup_download
from desk.models import Upload
from files.archive import archive_schema, import_archive
from files.forms import content_of
from files.later_changes import log_mark
from files.reading import Column, Meaning, Reading, mends_from, read_list, recoded
from files.rosters import Arrival, preview_roster, store_roster
from files.sheets.importing import Stage
from files.uploads import keep_upload, start_import, uploads_of
from files.writing.downloads import FILES, SEPARATORS, download
from tournaments import limits
from tournaments.accounts.owner import is_owner
from tournaments.api import TournamentView
from tournaments.models import User

A_FILE = {
    "application/octet-stream": {"type": "string", "format": "binary"},
    "multipart/form-data": {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}},
}
A_DOWNLOAD = {(200, "application/json"): OpenApiTypes.OBJECT, (200, "*/*"): OpenApiTypes.BINARY}


class BodyAsFile(parsers.BaseParser):
    media_type = "*/*"

    def parse(self, stream: IO[Any], *arguments: Any, **options: Any) -> Any:
        return {"file": stream.read(max(limits.SHEET_BYTES, limits.ARCHIVE_BYTES) + 1)}


class FileCall(TournamentView):
    directors_only = True
    parser_classes = [parsers.MultiPartParser, BodyAsFile]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A file is of its own kind, whatever the caller accepts.
        return super().perform_content_negotiation(request, force=True)

    def file(self, most_bytes: int) -> bytes:
        body: Any = self.request.data
        sent = body.get("file")
        if not sent or isinstance(sent, str):
            raise Refusal(_("Send the file as the body, or as the field “file” of a form."), field="file")
        if not isinstance(sent, bytes):
            return content_of(sent, most_bytes)
        limits.check_file_size(len(sent), most_bytes)
        return sent


class SheetQuery(serializers.Serializer):
    sheet = serializers.CharField(required=False, trim_whitespace=False, help_text="Which sheet of a workbook.")
    encoding = serializers.CharField(required=False, help_text="A text file's encoding, such as cp1252.")


class RosterQuery(SheetQuery):
    dry_run = serializers.BooleanField(default=False, help_text="Store nothing.")
    columns = serializers.ListField(child=serializers.ChoiceField([kind.value for kind in Column]), required=False)
    first_row = serializers.IntegerField(min_value=1, required=False)
    by_lines = serializers.BooleanField(default=False, help_text="Read it as a chat, though it looks like a table.")
    line = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="What a line is: ROW:MEANING, or ROW:MEANING:TEXT."
    )


class RosterLineSerializer(serializers.Serializer):
    row = serializers.IntegerField()
    text = serializers.CharField(source="source")
    meaning = serializers.ChoiceField([meaning.value for meaning in Meaning])
    note = serializers.CharField(help_text="What stood beside the names, or why the line is left out.")


class RosterTeamSerializer(serializers.Serializer):
    name = serializers.CharField()
    row = serializers.IntegerField()
    club = serializers.CharField()
    venue = serializers.CharField(source="home.venue")
    usual_day = serializers.IntegerField(source="home.day", allow_null=True)
    usual_time = TimeOfDayField(source="home.at", allow_null=True)
    players = serializers.ListField(child=serializers.CharField())
    team = serializers.IntegerField(allow_null=True, help_text="The team that was there already, if any.")
    remarks = serializers.ListField(child=serializers.CharField())
    replaces = serializers.ListField(child=serializers.CharField(), help_text="What it overwrites, in sentences.")


class RosterSerializer(serializers.Serializer):
    teams = RosterTeamSerializer(many=True)
    remarks = serializers.ListField(child=serializers.CharField(), help_text="Lines in doubt, and unused columns.")
    lines = RosterLineSerializer(many=True)
    columns = serializers.ListField(child=serializers.CharField(), help_text="What each column was taken for.")
    added = serializers.IntegerField(required=False)
    changed = serializers.IntegerField(required=False)
    unchanged = serializers.IntegerField(required=False)
    replaced = serializers.ListField(child=serializers.CharField(), required=False)


class RosterView(FileCall):
    @extend_schema(parameters=[RosterQuery], request=A_FILE, responses=RosterSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Enters a roster's teams, and brings those that are there up to date."""
        tournament, answers = self.tournament(slug=slug), asked(RosterQuery, request)
        only_preview, mark = answers.pop("dry_run"), log_mark(tournament.pk)
        data = recoded(self.file(limits.ROSTER_BYTES), answers.pop("encoding", None))
        mends = mends_from(answers.pop("line", ()))
        reading = read_list(data, size=tournament.entrant.size, mends=mends, **answers)
        teams = reading.sound_teams()
        read = {
            "teams": _teams_of(reading, preview_roster(tournament, teams)),
            "remarks": reading.remarks,
            "lines": reading.lines,
            "columns": [column.kind for column in reading.columns],
        }
        counts = {} if only_preview else asdict(store_roster(tournament.pk, teams, self.actor, mark=mark))
        return Response(RosterSerializer(read | counts).data)


def _teams_of(reading: Reading, arrivals: list[Arrival]) -> list[dict[str, Any]]:
    """A team's remarks include the doubts about its own lines."""
    doubts = {row: list(map(str, found)) for row, found in groupby(reading.doubts, lambda doubt: doubt.row)}
    return [
        {
            "name": team.name,
            "row": team.row,
            "club": team.club,
            "home": team.home,
            "players": [player.name for player in team.players],
            "team": arrival.stored and arrival.stored.pk,
            "remarks": arrival.remarks
            + [
                doubt for row in sorted({team.row, *(one.row for one in team.players)}) for doubt in doubts.get(row, ())
            ],
            "replaces": arrival.replacements(),
        }
        for team, arrival in zip(reading.teams, arrivals, strict=True)
    ]


class SheetImportSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    state = serializers.ChoiceField([*Stage.values, "stored", "refused"])
    rows = serializers.IntegerField()
    rows_done = serializers.IntegerField()
    entered = serializers.IntegerField(required=False)
    corrected = serializers.IntegerField(required=False)
    unchanged = serializers.IntegerField(required=False)
    replaced = serializers.ListField(child=serializers.CharField(), required=False)
    faults = serializers.ListField(child=serializers.CharField(), required=False)


def _state_of(upload: Upload) -> dict[str, Any]:
    state = {
        "id": upload.pk,
        "state": upload.stage or Stage.READING,
        "rows": upload.rows,
        "rows_done": upload.rows_done,
    }
    if outcome := upload.outcome:
        told = outcome.get("stored") or {"faults": outcome["faults"]}
        state |= {"state": "stored" if "stored" in outcome else "refused", **told}
    return dict(SheetImportSerializer(state).data)


class SheetsView(FileCall):
    @extend_schema(parameters=[SheetQuery], request=A_FILE, responses=dict.fromkeys((200, 202), SheetImportSerializer))
    def post(self, request: Request, slug: str) -> Response:
        """Enters score sheets: all, or none. A large file answers 202, and is then followed by its `id`."""
        tournament, answers = self.tournament(slug=slug), asked(SheetQuery, request)
        data = recoded(self.file(limits.SHEET_BYTES), answers.get("encoding"))
        upload = keep_upload(tournament, Upload.Kind.SHEETS, data, self.actor)
        start_import(upload, answers.get("sheet", ""))
        state = _state_of(uploads_of(tournament, Upload.Kind.SHEETS).get(pk=upload.pk))
        if "faults" in state:
            upload.delete()
            raise FaultyRows(state["faults"])
        return Response(state, status.HTTP_200_OK if state["state"] == "stored" else status.HTTP_202_ACCEPTED)


class SheetImportView(FileCall):
    @extend_schema(responses=SheetImportSerializer)
    def get(self, request: Request, slug: str, upload_id: int) -> Response:
        """How an import stands. It is forgotten an hour after its end."""
        uploads = uploads_of(self.tournament(slug=slug), Upload.Kind.SHEETS)
        return Response(_state_of(get_object_or_404(uploads, pk=upload_id)))


class DownloadQuery(serializers.Serializer):
    separator = serializers.ChoiceField(list(SEPARATORS), default="comma")


class DownloadView(FileCall):
    @extend_schema(
        parameters=[DownloadQuery, OpenApiParameter("file", str, OpenApiParameter.PATH, enum=list(FILES))],
        responses=A_DOWNLOAD,
    )
    def get(self, request: Request, slug: str, file: str) -> HttpResponse:
        """A table as CSV, the workbook, or the archive, zipped or not."""
        return download(self.tournament(slug=slug), file, asked(DownloadQuery, request)["separator"])


class ImportedSerializer(serializers.Serializer):
    slug = serializers.SlugField(required=False, max_length=60)


class ArchivesView(FileCall):
    @extend_schema(parameters=[ImportedSerializer], request=A_FILE, responses={201: ImportedSerializer})
    def post(self, request: Request) -> Response:
        """Makes a tournament of an archive, zipped or not, at `slug` or else at its own. The caller manages it."""
        if not (isinstance(request.user, User) and request.user.is_director):
            self.permission_denied(request, _("Only a director may make a tournament."))
        slug = asked(ImportedSerializer, request).get("slug", "")
        tournament = import_archive(self.file(limits.ARCHIVE_BYTES), slug=slug, director=request.user)
        return Response({"slug": tournament.slug}, status.HTTP_201_CREATED)


class ArchiveSchemaView(FileCall):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """The JSON Schema of an archive."""
        return Response(archive_schema())


class BackupView(FileCall):
    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> HttpResponseBase:
        """The whole installation, for the director who set it up."""
        if not is_owner(request.user):
            self.permission_denied(request, _("Only the director who set up Capicúa may download a backup."))
        return backup_download()
