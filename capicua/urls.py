from django.urls import include, path

from capicua import failure_page, pages
from capicua.api_schema import SchemaView
from capicua.server import health

handler404 = pages.not_found
handler500 = failure_page.failed

urlpatterns = [
    # Routes are tried in turn, and these take most of the requests.
    path("", include("gameplay.urls")),
    path("", include("gameplay.pad.urls")),
    path("", pages.home, name="home"),
    path("demo/", pages.demo, name="demo"),
    path("healthz", health.health, name="health"),
    path("progress/", pages.progress, name="progress"),
    path("language/<str:code>/", pages.language, name="language"),
    path("api/v1/schema/", SchemaView.as_view(), name="schema"),
    path("", include("tournaments.accounts.urls")),
    path("", include("capicua.laptop.urls")),
    path("", include("capicua.help.urls")),
    path("", include("desk.urls")),
    path("", include("files.urls")),
    path("", include("publishing.mirror.urls")),
    path("", include("scoring.urls")),
    path("", include("seasons.desk.urls")),
    path("", include("gameplay.online.urls")),
    path("", include("publishing.site.urls")),
    path("", include("seasons.site.urls")),
    path("", include("seasons.public.urls")),
    path("", include("seasons.seeding.urls")),
]
