from django.db.models import QuerySet

from desk.files.uploads import imports_due, run_import, stale_uploads
from tournaments.background import SideProcess, runs_when_due

_side_process = SideProcess()


@runs_when_due(imports_due)
def import_sheets(upload_id: int) -> None:
    _side_process.run(run_import, upload_id)


def _uploads_to_forget() -> QuerySet:
    return stale_uploads().values_list("pk", flat=True)


@runs_when_due(_uploads_to_forget)
def forget_upload(upload_id: int) -> None:
    stale_uploads().filter(pk=upload_id).only("pk").delete()
