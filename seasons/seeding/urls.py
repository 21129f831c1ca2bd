from django.urls import path

from seasons.prefixes import API, DESK
from seasons.seeding import api, pages

urlpatterns = [
    path(DESK + "seeds/", pages.seed_a_tournament, name="season_seeds"),
    path(API + "seeds/<slug:slug>/", api.SeasonSeedsView.as_view()),
]
