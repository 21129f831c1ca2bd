"""The help's pages, which are open to everybody."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from capicua.help import files
from capicua.help.rendering import rendered
from common.dialects import plain_language


@require_safe
def guides(request: HttpRequest) -> HttpResponse:
    offered = {name: rendered(files.version_for(name, plain_language())) for name in files.GUIDES}
    return render(request, "help/guides.html", {"guides": offered, "page": offered[files.GUIDES[0]]})


@require_safe
def page(request: HttpRequest, page: str) -> HttpResponse:
    if page not in files.pages():
        raise Http404
    return render(request, "help/page.html", {"page": rendered(files.version_for(page, plain_language()))})


@require_safe
def attachment(request: HttpRequest, stem: str, extension: str) -> HttpResponse:
    path = files.attachments().get(f"{stem}.{extension}")
    if path is None:
        raise Http404
    return HttpResponse(path.read_bytes(), content_type=files.MEDIA_TYPES[path.suffix])
