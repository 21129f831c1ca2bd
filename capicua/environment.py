"""Reads the variables that choose a set-up, and says what is wrong with one without repeating its password."""

import os
import re
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from capicua.home import BadSetting

LOCK_WAIT_SECONDS = 30
HOST = re.compile(r"\*|[a-z0-9.-]+|\[[a-f0-9:.]+\]", re.IGNORECASE | re.ASCII)
ON, OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0")


def database(home: Path) -> dict[str, Any]:
    import environ

    if url := os.environ.get("DATABASE_URL"):
        if url.partition(":")[0] not in ("postgres", "postgresql", "psql", "pgsql", "sqlite"):
            raise BadSetting("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME.")
        try:
            chosen = dict(environ.Env.db_url_config(url))
        except ValueError:
            raise BadSetting("DATABASE_URL cannot be read. In a password, write / as %2F and # as %23.") from None
    else:
        chosen = {"ENGINE": "django.db.backends.sqlite3", "NAME": home / "capicua.sqlite3"}
    given = chosen.get("OPTIONS", {})
    options = _sqlite_options() | given if chosen["ENGINE"].endswith("sqlite3") else _postgresql_options(given)
    # Requests are answered by a few threads that last, and each keeps its connection.
    return chosen | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def _sqlite_options() -> dict[str, Any]:
    return {
        # FULL: a hand that was acknowledged is still there after the battery dies. On macOS that takes fullfsync too.
        # secure_delete: a name that was erased leaves the file too.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA secure_delete=ON"
        ),
        # A transaction that began as a reader cannot wait for the write lock; it fails at once.
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_WAIT_SECONDS,
    }


def _postgresql_options(given: dict[str, Any]) -> dict[str, Any]:
    session = {
        # A door reads after it has the lock, and must see what the last holder wrote.
        "default_transaction_isolation": r"read\ committed",
        "lock_timeout": f"{LOCK_WAIT_SECONDS}s",
        # A process that froze, or a machine that vanished, must not keep its tournament locked.
        "idle_in_transaction_session_timeout": "120s",
    }
    # The URL's own settings for the session come last, where they take precedence.
    switches = [*(f"-c {name}={value}" for name, value in session.items()), given.get("options", "")]
    return {
        "application_name": "capicua",
        # PostgreSQL takes longer to plan a save's queries than to run them, so a connection keeps the plans.
        "server_side_binding": True,
        "prepare_threshold": 5,
        "connect_timeout": 5,
        # The system's own values would take a quarter of an hour, or two hours, to notice a machine that is gone.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 25_000,
        **given,
        "options": " ".join(switches).strip(),
    }


def redis_url() -> str:
    """Returns nothing on a laptop. A server takes both variables: its processes meet in PostgreSQL."""
    url, database_url = os.environ.get("REDIS_URL", ""), os.environ.get("DATABASE_URL", "")
    if not url or not database_url or database_url.startswith("sqlite"):
        return ""
    parts = _split(url)
    number = parts.path.strip("/") if parts else ""
    if not parts or parts.scheme not in ("redis", "rediss") or (number and not number.isdecimal()):
        raise BadSetting("REDIS_URL must look like redis://HOST:PORT/0, or rediss://:PASSWORD@HOST:PORT/0.")
    return url


def public_url() -> str:
    """Returns the site's address as a browser writes it in `Origin`, or nothing where it has no one address."""
    if not (url := os.environ.get("CAPICUA_URL", "")):
        return ""
    parts = _split(url)
    if not parts or parts.scheme != "https" or "@" in parts.netloc or any((parts.path.strip("/"), *parts[3:])):
        raise BadSetting("CAPICUA_URL must look like https://domino.example.org, with no path.")
    if not url.isascii():
        raise BadSetting("CAPICUA_URL must spell its host name in ASCII, in the form that begins with xn--.")
    return f"https://{parts.netloc.lower().removesuffix(':443')}"


def allowed_hosts() -> list[str]:
    """Any, unless some are named: a laptop is reached by whatever address the hall's router gives it."""
    listed = [host for entry in os.environ.get("CAPICUA_HOSTS", "").split(",") if (host := entry.strip())]
    if not all(HOST.fullmatch(host) for host in listed):
        raise BadSetting("CAPICUA_HOSTS takes host names or addresses, such as hall.example.org, with no port.")
    if url := public_url():
        listed.append(re.sub(r":\d+$", "", urlsplit(url).netloc))
    return listed or ["*"]


def practice() -> bool:
    """Whether anyone who can reach the site may play against bots."""
    value = os.environ.get("CAPICUA_PRACTICE", "").strip().lower() or "on"
    if value not in ON + OFF:
        raise BadSetting("CAPICUA_PRACTICE must be on or off.")
    return value in ON


def proxies() -> list[str]:
    """Returns the proxies whose word is taken for who is calling, and whether by https."""
    listed = [entry.strip() for entry in (os.environ.get("CAPICUA_PROXIES") or "127.0.0.1").split(",")]
    try:
        return [str(ip_network(entry, strict=False)) for entry in listed]
    except ValueError as error:
        raise BadSetting(f"CAPICUA_PROXIES takes addresses or networks, such as 10.0.0.0/24: {error}.") from None


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        return parts if parts.hostname and parts.port != 0 else None
    except ValueError:
        return None
