"""Each kind of long work leaves its thread, and has stored nothing by then."""

import pytest

from common.long_work import MAY_LEAVE, Leaving
from tests import builders
from tournaments.models import Team, Tournament

# A request that leaves closes its connection.
pytestmark = pytest.mark.django_db(transaction=True)

API = "/api/v1/tournaments/cup/"


@pytest.fixture
def leaves(desk, api, monkeypatch):
    builders.next_round(builders.tournament(2))
    # The test client's request keeps no body to begin again with, and has no server behind it.
    monkeypatch.setattr(Leaving, "__init__", lambda *arguments: None)
    monkeypatch.setattr("django.http.HttpRequest.scope", {MAY_LEAVE: True}, raising=False)

    def ask(send, *arguments, **options):
        stored = list(Tournament.objects.values_list("revision")), Team.objects.count()
        with pytest.raises(Leaving):
            send(*arguments, **options)
        assert (list(Tournament.objects.values_list("revision")), Team.objects.count()) == stored

    return ask


def test_the_work_of_an_event_with_many_teams(leaves, desk, api, monkeypatch):
    monkeypatch.setattr("gameplay.event_size.FEW_TEAMS", 1)
    leaves(desk.get, "/desk/cup/hall/rounds/1/names/")
    leaves(api.post, API + "roster/", "team,player\nUno,Eva\nUno,Ana\nDos,Luz\nDos,Pía\n", content_type="text/csv")
    leaves(api.post, API + "dry-run/", {"options": {"target": 50}}, format="json")
    leaves(api.patch, API, {"options": {"target": 50}}, format="json")


def test_many_score_sheets_but_not_those_of_one_table(leaves, desk, monkeypatch):
    monkeypatch.setattr("desk.paper.pages.round_prints.SHEETS_IN_PLACE", 3)
    leaves(desk.get, "/desk/cup/hall/rounds/1/sheets/")
    assert desk.get("/desk/cup/hall/rounds/1/sheets/?tables=1").status_code == 200
