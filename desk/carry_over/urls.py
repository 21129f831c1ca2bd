from django.urls import path

from desk.carry_over import api, pages
from desk.prefixes import API, DESK

urlpatterns = [
    path(DESK + "teams/carry-over/", pages.carry_over, name="desk_carry_over"),
    path(DESK + "rounds/seeds/from-places/", pages.seeds_from_places, name="desk_seeds_from_places"),
    path(API + "seeds/from-places/", api.SeedsFromPlacesView.as_view()),
    path(API + "carry-over/", api.CarryOverView.as_view()),
]
