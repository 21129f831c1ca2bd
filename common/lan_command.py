"""What a director types to start Capicúa again, open to the hall's phones."""

import sys
from pathlib import Path

from django.http import HttpRequest
from django.http.request import split_domain_port

USUAL_PORT = 8000


def lan_command(request: HttpRequest) -> str:
    """Returns the command with the port now in use, or the desk's open pages would lose the server."""
    port = split_domain_port(request.get_host())[1]
    return f"{program()} serve --lan" + ("" if port in ("", str(USUAL_PORT)) else f" --port {port}")


def program() -> str:
    """Returns the command by which this program was started."""
    script = Path(sys.argv[0]).resolve()
    if script.name != "manage.py":
        return "capicua"
    # run.py hands over to manage.py, in the environment that it has made beside it.
    if Path(sys.prefix).resolve() != (script.parent / ".venv").resolve():
        return "python manage.py"
    return "py run.py" if sys.platform == "win32" else "python3 run.py"
