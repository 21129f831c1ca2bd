from django.urls import path

from gameplay.pad import pages

urlpatterns = [
    path("p/", pages.type_code, name="pad_code"),
    path("p/<str:code>/", pages.pad, name="pad"),
]
