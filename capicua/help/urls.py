from django.urls import path

from capicua.help import pages

PREFIX = "help/"

urlpatterns = [
    path(PREFIX, pages.guides, name="help"),
    path(f"{PREFIX}<path:page>/", pages.page, name="help_page"),
    path(f"{PREFIX}<path:stem>.<slug:extension>", pages.attachment, name="help_attachment"),
]
