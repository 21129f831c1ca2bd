"""Logs: JSON lines on a server, sentences on a laptop."""

import logging
from typing import Any

from pythonjsonlogger.json import JsonFormatter

FACTS = ("kind", "child", "status", "task", "id", "ms", "method", "route")

_part = "command"


def name_this_process(part: str) -> None:
    global _part
    _part = part


def configuration(*, as_json: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": JsonLines if as_json else logging.Formatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            # A refused request is no news, and its address may hold a secret.
            "django": {"level": "ERROR"},
            "axes": {"level": "ERROR"},
            "capicua": {"level": "INFO" if as_json else "WARNING"},
        },
    }


class JsonLines(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(timestamp="time")

    def add_fields(self, line: dict[str, Any], record: logging.LogRecord, message: dict[str, Any]) -> None:
        super().add_fields(line, record, message)
        line.update(part=_part, pid=record.process, level=record.levelname, logger=record.name)
