"""Logs: JSON lines on a server, sentences on a laptop. Whatever library writes a line, it is redacted here."""

import logging
import threading
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from capicua.server.redaction import redacted

# Only these of a record's extras are written: libraries attach whole requests and tasks' arguments.
FACTS = ("kind", "child", "task", "id", "method", "route", "status", "ms")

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
