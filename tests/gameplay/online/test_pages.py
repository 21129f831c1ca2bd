"""Who may put a game on screen, and the ways there."""

from urllib.parse import urljoin

import pytest
from django.test import Client
from rest_framework.test import APIClient

from gameplay.online.arrangements import Arrangement, put_on_screen
from gameplay.online.models import OnlineTable, Seat
from tests import builders
from tests.gameplay.online.seats import Chair, Screen, long_game
from tests.gameplay.pad.pads import Pad
from tournaments.actors import Actor, ActorKind
from tournaments.models import Role, Table, User


def test_the_desk_deals_pauses_and_goes_back_to_wood_from_the_games_page(desk):
    game = long_game()
    address = f"/desk/cup/games/{game.pk}/online/"
    assert address in desk.get(f"/desk/cup/games/{game.pk}/").text
    refused = desk.post(address, {"arrange": "", "seat_1": "master", "turn_seconds": "2"})
    assert '<option value="master" selected>' in refused.text
    page = desk.post(address, {"arrange": "", "seat_1": "master", "turn_seconds": "45"}, follow=True).text
    table = OnlineTable.objects.get()
    assert (table.bots, table.turn_seconds) == (["", "master", "", ""], 45)
    assert [f"/play/{seat.key}/" in page for seat in table.seats.all()] == [True] * 3
    assert f"/t/cup/games/{game.pk}/table/" in Client().get(game.get_absolute_url()).text
    assert "The game is paused." in desk.post(address, {"pause": ""}, follow=True).text
    desk.post(address, {"wood": ""})
    assert not OnlineTable.objects.exists()
    log = desk.get("/desk/cup/log/").text
    assert all(line in log for line in ("Game put on screen", "Game on screen paused", "Game back on wooden tiles"))


@pytest.mark.parametrize(("host", "one_device"), [("127.0.0.1", True), ("192.168.1.20", False)])
def test_where_no_phone_can_reach_the_laptop_the_players_share_its_screen(desk, host, one_device):
    page = desk.get(f"/desk/cup/games/{long_game().pk}/online/", headers={"host": host})
    assert page.context["form"]["one_device"].value() == one_device
    assert ("Phones cannot reach this computer" in page.text) == one_device


def test_a_tables_code_is_offered_only_the_pause_of_a_game_that_the_desk_seated(desk):
    game = long_game()
    desk.post(f"/desk/cup/games/{game.pk}/online/", {"arrange": ""})
    page = Client().get(f"/p/{Table.objects.get(number=1).code}/online/{game.uuid}/").text
    assert [f'name="{button}"' in page for button in ("pause", "seat", "arrange", "wood")] == [
        True,
        False,
        False,
        False,
    ]


def test_the_tables_code_puts_its_own_game_on_screen_and_is_not_shown_a_link_in_use(client):
    own, other = builders.games_of(builders.next_round(builders.tournament(4, pairs_per_team=1)))
    pad, code = Pad(1), Table.objects.get(number=1).code
    address = urljoin(f"/p/{code}/", pad.state()["games"][0]["links"][0]["url"])
    client.post(address, {"arrange": ""})
    keys = list(Seat.objects.filter(table__game=own).values_list("key", flat=True))
    Chair(keys[0]).view()
    for shown in client.get(address).text, client.get(f"{pad.api}online/{own.uuid}/").text:
        assert [key in shown for key in keys] == [False, True, True, True]
    assert client.get(f"/p/{code}/online/{other.uuid}/").status_code == 404
    assert client.get(f"/p/WRONG/online/{own.uuid}/").status_code == 404
    assert pad.client.post(f"{pad.api}online/{other.uuid}/", {}).status_code == 404


@pytest.mark.parametrize(("tables", "page", "call"), [([1], 200, 201), ([2], 403, 403)])
def test_a_referee_puts_only_their_own_tables_on_screen(client, tables, page, call):
    game, user = long_game(), User.objects.create_user("Árbitro")
    Role.objects.create(tournament=game.tournament, user=user, kind=Role.Kind.REFEREE, tables=tables)
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    assert client.get(f"/referee/cup/1/online/{game.uuid}/").status_code == page
    assert client.post(f"/api/v1/games/{game.pk}/online/", {}, content_type="application/json").status_code == call


def test_the_link_of_a_shared_device_is_not_shown_again_once_it_is_in_use():
    game, pad = long_game(), Pad()
    call = f"{pad.api}online/{game.uuid}/"
    (link,) = pad.client.post(call, {"one_device": True}).json()["seats"]
    Chair(link["key"]).view()
    assert pad.client.get(call).json()["seats"] == [{"seat": None, "key": None, "url": None}]


def test_a_game_that_a_referee_put_on_screen_gives_the_tables_code_no_link():
    game, pad = long_game(), Pad()
    put_on_screen(game.pk, Arrangement(), Actor(ActorKind.REFEREE, 7))
    assert [link["key"] for link in pad.client.get(f"{pad.api}online/{game.uuid}/").json()["seats"]] == [None] * 4


def test_an_outsider_gets_no_links_and_sees_nothing_of_a_private_tournament(client):
    screen = Screen(long_game(public=False))
    screen.play_hand()
    game = screen.game.pk
    calls = [f"/api/v1/games/{game}/{call}" for call in ("online/", "table/", "table/events/", "hands/1/replay/")]
    pages = [f"/t/cup/games/{game}/table/", f"/t/cup/games/{game}/hands/1/", f"/practice/{screen.table.key}/hands/1/"]
    assert {client.get(address).status_code for address in calls + pages} == {404}
    assert client.post(f"/api/v1/games/{game}/hands/1/review/").status_code == 404
    assert client.get(screen.chairs[0].api + "hands/1/replay/").status_code == 200


def test_a_public_games_links_need_a_token():
    screen = Screen(long_game())
    assert APIClient().get(screen.api).status_code == APIClient().post(screen.api, {}).status_code == 401
    assert screen.chairs[0].post("bots").json()["code"] == "not_practice"


def test_a_finished_game_cannot_be_put_on_screen(api):
    game = builders.first_game()
    builders.result(game, 200, 10)
    assert api.post(f"/api/v1/games/{game.pk}/online/", {"bots": []}).json()["code"] == "game_over"


def test_the_page_of_links_follows_who_has_come_and_keeps_a_link_in_use_from_the_tables_code(client):
    game = long_game()
    address = f"/p/{Table.objects.get(number=1).code}/online/{game.uuid}/"
    client.post(address, {"arrange": ""})
    keys = list(Seat.objects.values_list("key", flat=True))
    Chair(keys[0]).view()
    stream = client.get(address, headers={"accept": "text/event-stream"})
    assert stream["Content-Type"].startswith("text/event-stream")
    assert (stream.text.count("Link opened"), stream.text.count("Not here yet")) == (1, 3)
    assert [key in stream.text for key in keys] == [False, True, True, True]


def test_the_round_and_the_grid_mark_a_game_for_as_long_as_it_is_on_screen(desk):
    def marks():
        pages = desk.get("/desk/cup/rounds/1/").text, desk.get("/desk/cup/rounds/1/grid/").text
        return pages[0].count(">on screen<"), pages[1].count(">On screen<")

    game, _on_paper = builders.games_of(builders.next_round(builders.tournament(4, pairs_per_team=1)))
    put_on_screen(game.pk, Arrangement(), builders.director())
    assert marks() == (1, 1)
    builders.result(game, 200, 0)
    assert marks() == (0, 0)
