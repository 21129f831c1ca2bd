from django.urls import path

from common.forms import takes_files
from desk.prefixes import API, DESK
from files.logos import api, pages
from tournaments import limits

urlpatterns = [
    path(DESK + "settings/logos/", pages.logos, name="desk_logos"),
    path(API + "logo/", takes_files(limits.PICTURE_BYTES)(api.OwnLogoView.as_view())),
    path(API + "logos/", api.LogosView.as_view()),
    path(API + "logos/<uuid:logo_id>/", api.LogoView.as_view()),
    path(API + "sponsors/", takes_files(limits.PICTURE_BYTES)(api.SponsorsView.as_view())),
    path(API + "sponsors/<uuid:logo_id>/first/", api.FirstSponsorView.as_view()),
]
