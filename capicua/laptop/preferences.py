"""What was chosen for this computer. It is kept out of the database, so that a restore on another leaves it behind."""

import json
import threading
from typing import Any

from django.conf import settings

from common.disk import write_whole

FILE = "laptop.json"

_writing = threading.Lock()


def preferences() -> dict[str, Any]:
    try:
        return dict(json.loads((settings.HOME / FILE).read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def remember(**chosen: Any) -> None:
    with _writing:
        write_whole(settings.HOME / FILE, json.dumps(preferences() | chosen, indent=1))
