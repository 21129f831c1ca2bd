from django.urls import include, path

import desk.recounting  # noqa: F401  (it has no route, but the log needs the name of its action)

AREAS = (
    "setup",
    "staff",
    "erasure",
    "teams",
    "rounds",
    "calendar",
    "discipline",
    "floor",
    "captains",
    "log",
    "paper",
    "announcements",
    "sign_ups",
    "carry_over",
)

urlpatterns = [path("", include(f"desk.{area}.urls")) for area in AREAS]
