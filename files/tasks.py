from django.db.models import QuerySet

from common.background import runs_when_due
from common.side_process import SideProcess
from files.uploads import imports_due, run_import, stale_uploads

_side_process = SideProcess()


@runs_when_due(imports_due)
def import_sheets(upload_id: int) -> None:
    _side_process.run(run_import, upload_id)


def _uploads_to_forget() -> QuerySet:
    return stale_uploads().values_list("pk", flat=True)


@runs_when_due(_uploads_to_forget)
def forget_upload(upload_id: int) -> None:
    stale_uploads().filter(pk=upload_id).only("pk").delete()
