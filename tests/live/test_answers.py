"""The answers as the plain test client sees them, with no wrapper."""

import io
from types import SimpleNamespace

import pytest
from django.http import Http404
from django.shortcuts import redirect
from django.urls import path, resolve

import live
from live.sources import Gone, Handover
from tests.live.running import next_event

TEMPLATE = '<h1>Hall</h1><p id="score" data-live>{{ score }} <i title="{{ csrf_token }}"></i></p>'
STREAM = {"Accept": "text/event-stream"}
board = {}


def page(request, key=None):
    if board.get("moved"):
        return redirect("/elsewhere/")
    score = board["score"]
    return live.page(request, "page.html", lambda: {"score": score}, topic=1, key=key)


def render():
    if not board:
        raise Http404
    return board


urlpatterns = [
    path("page/", page),
    path("one/", page, {"key": "all"}),
    path("two/", page, {"key": "all"}),
    path("data/", lambda request: live.stream(request, render, topic=1)),
]


@pytest.fixture(autouse=True)
def tiny_site(settings):
    loaders = [("django.template.loaders.locmem.Loader", {"page.html": TEMPLATE})]
    settings.TEMPLATES = [
        {"BACKEND": "django.template.backends.django.DjangoTemplates", "OPTIONS": {"loaders": loaders}}
    ]
    settings.ROOT_URLCONF = __name__
    settings.MIDDLEWARE = []
    board.clear()
    board["score"] = 76


def events(response):
    content = io.BytesIO(response.content)
    return list(iter(lambda: next_event(content), None))


def source(rf, url, user=None):
    request = rf.get(url, headers=STREAM)
    request.scope = {Handover.SCOPE_KEY: (handover := Handover())}
    request.user = SimpleNamespace(pk=user)
    request.resolver_match = match = resolve(request.path)
    match.func(request, **match.kwargs)
    return handover.source


def test_a_browser_gets_the_whole_page_with_its_version(client):
    response = client.get("/page/")
    assert response.text.startswith('<h1>Hall</h1><p data-live-version="')
    assert response.context["score"] == 76
    assert response["Vary"] == "Accept"


def test_the_answer_to_a_form_is_not_live(client):
    assert "data-live-version" not in client.post("/page/").text


def test_a_pages_stream_holds_its_region_and_nobodys_token(client):
    _, patch = events(client.get("/page/", headers=STREAM))
    assert patch["data"]["changes"] == [
        {"id": "score", "html": '<p id="score" data-live>76 <i title="withheld"></i></p>'}
    ]


def test_a_json_stream_holds_the_current_state(client):
    assert [event["data"] for event in events(client.get("/data/"))] == [{"score": 76}]


def test_a_render_that_finds_nothing_says_gone(client):
    board.clear()
    assert events(client.get("/data/")) == [{"event": "gone", "data": None}]


def test_a_pages_view_is_run_again_for_each_render(rf):
    held = source(rf, "/page/")
    board["score"] = 100
    assert ">100 <" in held.state().html
    board["moved"] = True
    with pytest.raises(Gone):
        held.state()


def test_viewers_share_a_render_only_at_one_address_and_as_one_user(rf):
    viewers = [("/page/", None), ("/page/", None), ("/page/?sort=name", None), ("/page/", 1), ("/page/", 2)]
    assert len({source(rf, url, user).audience for url, user in viewers}) == 4


def test_a_key_is_shared_within_its_route_only(rf):
    assert source(rf, "/one/?from=chat", 1).audience == source(rf, "/one/", 2).audience != source(rf, "/two/").audience
