from django.urls import path

from common.forms import takes_files
from desk.prefixes import API, DESK
from publishing.mirror import api, pages
from tournaments import limits

urlpatterns = [
    path(DESK + "files/mirror/", pages.mirror, name="desk_mirror"),
    path(API + "mirror/", api.MirrorView.as_view(), name="api_mirror"),
    path(API + "heard/", api.HeardView.as_view(), name="api_heard"),
    path("api/v1/mirrors/", api.MirrorsView.as_view()),
    path("api/v1/mirrors/mine/", takes_files(limits.PUSH_BYTES)(api.OwnMirrorView.as_view())),
]
