from typing import Any

from django.urls import URLPattern, path

from gameplay.pad import api, pages


def _calls(prefix: str, name: str, access: dict[str, Any]) -> list[URLPattern]:
    return [
        path(prefix, api.PadView.as_view(**access), name=name),
        path(f"{prefix}entries/", api.EntriesView.as_view(**access), name=f"{name}_entries"),
        path(f"{prefix}kept/", api.KeptView.as_view(**access), name=f"{name}_kept"),
        path(f"{prefix}events/", api.EventsView.as_view(**access), name=f"{name}_events"),
    ]


urlpatterns = [
    path("p/", pages.type_code, name="pad_code"),
    path("p/<str:code>/", pages.pad, name="pad"),
    path("referee/", pages.referee_tables, name="referee_tables"),
    path("referee/<slug:slug>/<int:number>/", pages.pad, name="referee_pad"),
    *_calls("api/v1/pads/<str:code>/", "api_pad", api.BY_CODE),
    *_calls("api/v1/tournaments/<slug:slug>/tables/<int:number>/pad/", "api_referee_pad", api.BY_ACCOUNT),
]
