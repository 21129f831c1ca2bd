"""A tiny site with live boards: `python -m tests.live.site DATABASE [module.CONSTANT=seconds ...]` prints its port."""

import importlib
import json
import socket
import sys
import threading
from collections import Counter
from pathlib import Path

import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection
from django.http import Http404, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone, translation
from django.views.decorators.csrf import csrf_exempt
from django.views.static import serve

import live

BODY_LIMIT = 1000
UPLOAD_LIMIT = 2_000_000
SCHEMA = "PRAGMA journal_mode=WAL; CREATE TABLE board (name TEXT PRIMARY KEY, revision INTEGER, content TEXT)"
STORE = (
    "INSERT INTO board VALUES (%s, 1, %s) ON CONFLICT DO UPDATE SET revision = revision + 1, content = excluded.content"
)
BOARD = """<!doctype html><html lang="en"><title>Board</title>
<script type="module" src="/static/live/live.js"></script>
<main id="board" data-live>
  {% if notice %}<p class="notice">{{ notice }}</p>{% endif %}
  <table><tbody>
  {% for id, text in rows %}
    <tr id="row-{{ id }}"><td>{{ text }}</td>
      <td><input name="note"><details><summary>More</summary>{{ text }}</details></td></tr>
  {% endfor %}
  </tbody></table>
  {% if form %}<form method="post" action="/echo/">{% csrf_token %}<button>Send</button></form>{% endif %}
  {{ html|safe }}
</main>"""

renders = Counter()


def load(name):
    with connection.cursor() as cursor:
        row = cursor.execute("SELECT content FROM board WHERE name = %s", [name]).fetchone()
    if row is None:
        raise Http404
    return json.loads(row[0])


def revisions(names):
    with connection.cursor() as cursor:
        marks = ",".join(["%s"] * len(names))
        return dict(cursor.execute(f"SELECT name, revision FROM board WHERE name IN ({marks})", names).fetchall())


def board(request, name):
    content = load(name)
    return live.page(request, "board.html", lambda: content, topic=name, every=0.05)


def data(request, name):
    def render():
        renders[name] += 1
        content = load(name)
        if content.get("broken"):
            raise RuntimeError("This board is broken on purpose.")
        if content.get("viewer"):
            return [translation.get_language(), timezone.get_current_timezone_name()]
        return renders[name] if content.get("counter") else content

    load(name)
    seconds = {option: float(request.GET[option]) for option in ("every", "refresh") if option in request.GET}
    with timezone.override(request.headers.get("Zone")):
        return live.stream(request, render, topic=name, **{"every": 0.05, **seconds})


@csrf_exempt
def save_quietly(request, name):
    """Leaves the revision alone, so only the wake can tell of the change."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE board SET content = %s WHERE name = %s", [request.body.decode(), name])
    live.wake(name)
    return HttpResponse()


def strict_policy(get_response):
    def middleware(request):
        response = get_response(request)
        response["Content-Security-Policy"] = "default-src 'self'"
        return response

    return middleware


def figures(request):
    return JsonResponse({"renders": renders, "threads": threading.active_count(), "feeds": len(application.hub.feeds)})


def script(request, name):
    content = serve(request, name, Path(live.__file__).parent / "static").getvalue()
    return HttpResponse(content, content_type="text/javascript")


urlpatterns = [
    path("board/<name>/", board),
    path("data/<name>/", data),
    path("save/<name>/", save_quietly),
    path("echo/", lambda request: HttpResponse("Accepted")),
    path("upload/", csrf_exempt(lambda request: HttpResponse(request.read()))),
    path("large/", lambda request: HttpResponse(b"x" * 8_000_000)),
    path("figures/", figures),
    path("favicon.ico", lambda request: HttpResponse()),
    path("static/<path:name>", script),
]


class Server(uvicorn.Server):
    def handle_exit(self, sig, frame):
        super().handle_exit(sig, frame)
        live.close()


def run(database, *overrides):
    global application
    for override in overrides:
        module, constant, value = override.replace(".", "=", 1).split("=")
        setattr(importlib.import_module(f"live.{module}"), constant, float(value))
    loaders = [("django.template.loaders.locmem.Loader", {"board.html": BOARD})]
    settings.configure(
        SECRET_KEY="for tests",
        ALLOWED_HOSTS=["*"],
        ROOT_URLCONF=__name__,
        TIME_ZONE="UTC",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        MIDDLEWARE=[
            f"{__name__}.strict_policy",
            "django.middleware.locale.LocaleMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
        ],
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "OPTIONS": {"loaders": loaders}}],
    )
    gate = live.Gate(get_asgi_application(), lambda path: UPLOAD_LIMIT if path == "/upload/" else BODY_LIMIT)
    application = live.Streams(gate, revisions)
    listener = socket.create_server(("127.0.0.1", 0), backlog=2048)
    print(listener.getsockname()[1], flush=True)
    Server(uvicorn.Config(application, lifespan="off", log_level="warning")).run([listener])


if __name__ == "__main__":
    run(*sys.argv[1:])
