"""Logs: JSON lines on a server, sentences on a laptop. Whatever library writes a line, it is redacted here."""

import logging
import queue
import sys
import threading
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from capicua.server.redaction import redacted

# Only these of a record's extras are written: libraries attach whole requests and tasks' arguments.
FACTS = ("kind", "child", "task", "id", "method", "route", "status", "ms", "how", "file")

FILE_BYTES = 2_000_000
FILES_KEPT = 3
LINES_WAITING = 200

_part = "command"


def name_this_process(part: str) -> None:
    global _part
    _part = part


def configuration(*, as_json: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": JsonLines if as_json else Sentences}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            # A refused request is no news.
            "django": {"level": "ERROR"},
            "axes": {"level": "ERROR"},
            # Celery's pool of processes keeps its lines from the root logger.
            "multiprocessing": {"handlers": ["stderr"], "propagate": False},
            "capicua": {"level": "INFO" if as_json else "WARNING"},
        },
    }


def catch_strays() -> None:
    """Python prints warnings, and the failures of threads, past the log."""
    logging.captureWarnings(True)
    threading.excepthook = _log_failed_thread


def log_to_file(home: Path) -> None:
    """Sends a laptop's log to a rotating file, and a copy to the console for as long as that takes it."""
    (home / "logs").mkdir(mode=0o700, exist_ok=True)
    file = RotatingFileHandler(home / "logs" / "capicua.log", "a", FILE_BYTES, FILES_KEPT, "utf-8", delay=True)
    file.rotator = _rename_unless_held
    file.setFormatter(Sentences("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    handlers: list[logging.Handler] = [file, *([Console()] if sys.stderr else [])]
    # Otherwise a handler that fails says so on the console, and waits for it.
    logging.raiseExceptions = False
    for name in "", "multiprocessing":
        logging.getLogger(name).handlers = list(handlers)


def _rename_unless_held(source: str, target: str) -> None:
    """While a virus scanner or an editor holds the log, it goes on growing."""
    with suppress(PermissionError, FileNotFoundError):
        Path(source).replace(target)


class Console(logging.Handler):
    """Never waits: a click in a Windows console stops all that writes to it, and so does a pipe that nobody reads."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(Sentences())
        self.waiting: queue.Queue[str] = queue.Queue(LINES_WAITING)
        threading.Thread(target=self._keep_writing, name="console", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self.waiting.put_nowait(self.format(record))

    def _keep_writing(self) -> None:
        # This stream is its own, since Python cannot end while a thread is stuck in `sys.stderr`.
        with suppress(OSError), open(sys.stderr.fileno(), "w", 1, "utf-8", "replace", closefd=False) as console:
            while True:
                print(self.waiting.get(), file=console, flush=True)


def _log_failed_thread(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger(__name__).error("A thread has failed.", exc_info=failure.exc_value)


class Sentences(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


class JsonLines(JsonFormatter):
    def add_fields(self, line: dict[str, Any], record: logging.LogRecord, given: dict[str, Any]) -> None:
        line.update(
            time=datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            level=record.levelname,
            part=_part,
            pid=record.process,
            logger=record.name,
            message=redacted(record.getMessage().strip()),
        )
        if record.name.startswith("capicua"):
            line.update((name, record.__dict__[name]) for name in FACTS if name in record.__dict__)
        if traceback := given.get("exc_info"):
            line["traceback"] = redacted(traceback)
