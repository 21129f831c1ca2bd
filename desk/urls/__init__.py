from desk.urls import files, floor, paper, rounds, settings

urlpatterns = [route for area in (settings, rounds, floor, paper, files) for route in area.urlpatterns]
