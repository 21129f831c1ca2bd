from django.urls import include, path

AREAS = ("setup", "people", "teams", "rounds", "floor", "captains", "log", "paper", "files")

urlpatterns = [path("", include(f"desk.{area}.urls")) for area in AREAS]
