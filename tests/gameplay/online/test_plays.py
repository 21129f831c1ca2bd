import hashlib
import json
import re
from random import Random

import pytest
from rest_framework.test import APIClient

import domino
from gameplay.online.models import OnlineTable, Seat
from gameplay.online.plays import go_on_from
from gameplay.online.storing import Overtaken
from tests import builders
from tests.gameplay.online.seats import Screen, long_game, run_what_is_due, short_game
from tournaments.models import Tournament


def tile(play):
    return tuple(sorted(domino.halves(play)))


def tiles_in(text):
    return {tile(found) for found in re.findall(r"(?<![\w-])\d-\d(?![\w-])", text)}


def test_each_seat_that_is_no_bot_gets_a_link_and_asking_again_gives_the_same():
    screen = Screen(bots=[1, 3])
    assert [link["seat"] for link in screen.links] == [0, 2]
    assert all(link["url"] == f"http://testserver/play/{link['key']}/" for link in screen.links)
    again = screen.desk.post(screen.api, {"bots": [3, 1]})
    assert (again.status_code, again.json()["seats"]) == (200, screen.links)
    assert screen.desk.post(screen.api, {"bots": [1]}).status_code == 409
    view = screen.chairs[2].view()
    assert (view["seat"], view["number"], view["score"], view["finished"]) == (2, 1, [0, 0], False)
    assert len(view["tiles"]) == 7


@pytest.mark.parametrize("body", [{"bots": [4]}, {"bots": "0"}, {"bot": "genius"}, {"turn_seconds": 1}, {"robots": []}])
def test_a_bad_arrangement_names_its_field_and_stores_nothing(api, body):
    answer = api.post(f"/api/v1/games/{long_game().pk}/online/", body)
    assert (answer.status_code, list(answer.json())) == (400, [*body, "code", "detail"])
    assert not OnlineTable.objects.exists()


@pytest.mark.parametrize("preset", domino.PRESETS)
def test_four_bots_finish_a_game_of_every_preset_and_each_record_replays_to_its_stored_score(api, preset):
    screen = Screen(builders.first_game(pairs_per_team=1, rules=preset), bots=[0, 1, 2, 3])
    run_what_is_due()
    game = api.get(f"/api/v1/games/{screen.game.pk}/").json()
    stored = list(screen.game.hands.current())
    assert screen.links == []
    assert game["finished"]
    results = [domino.replay(domino.Record.from_json(hand["record"])) for hand in game["hands"]]
    assert [result.score for result in results] == [(hand.home_points, hand.away_points) for hand in stored]
    assert [sum(result.score[side] for result in results) for side in (0, 1)] == game["score"]
    for result, following in zip(results, game["hands"][1:], strict=False):
        assert following["record"]["opener"] in result.next_opener
    assert builders.table_of(screen.game.tournament)["T1"]["points"] == game["score"][0]


@pytest.mark.parametrize("preset", ["patio", "cubano"])
def test_nothing_sent_to_a_seat_or_a_spectator_holds_a_hidden_tile_or_the_seed(preset, client):
    screen = Screen(long_game(rules=preset), bots=[3])
    game, keys = screen.game.pk, {seat: chair.key for seat, chair in screen.chairs.items()}

    def addresses(seat, number, everything):
        if seat is None:
            api, page = f"/api/v1/games/{game}/", f"/t/cup/games/{game}/"
            rest = [api, f"{api}table/", f"{api}hands/{number}/replay/", f"{api}online/"]
            rest += [page, f"{page}table/", f"{page}hands/{number}/?download"]
            return [f"{api}table/events/", *rest * everything]
        api = f"/api/v1/seats/{keys[seat]}/"
        return [f"{api}events/", *[api, f"{api}hands/{number}/replay/", f"/play/{keys[seat]}/"] * everything]

    def check(seat, text):
        table = screen.table
        hand = table.hand()
        known = {tile(each) for each in (*hand.plays, *(() if seat is None else hand.tiles(seat))) if each != "pass"}
        # The pages' logo is a tile, and some rules name one.
        text = re.sub(r'<svg class="tile".*?</svg>|<ul class="sentences">.*?</ul>', "", text)
        assert tiles_in(text) <= known
        assert not [secret for secret in (table.seed, *(keys[s] for s in keys if s != seat)) if secret in text]
        return tiles_in(text)

    seen, turns = set(), 0
    while (hand := screen.table.hand()).number == 1 or len(hand.plays) < 6:
        for seat in (*keys, None):
            for address in addresses(seat, hand.number, everything=turns == 3):
                seen |= check(seat, client.get(address).text)
        if hand.turn in keys:
            chair = screen.chairs[hand.turn]
            check(hand.turn, chair.play("pass").text)
            check(hand.turn, chair.play(hand.legal[0]).text)
        else:
            run_what_is_due()
        turns += 1
    assert len(seen) > 20


def test_a_play_out_of_turn_stale_doubled_or_illegal_changes_nothing():
    screen = Screen(long_game())
    views = [chair.view() for chair in screen.chairs.values()]
    turn = views[0]["turn"]
    mover, idle, view = screen.chairs[turn], screen.chairs[(turn + 1) % 4], views[turn]
    assert [bool(each["legal"]) for each in views] == [seat == turn for seat in range(4)]
    was = screen.table.revision
    assert idle.play(idle.view()["tiles"][0]).json()["code"] == "not_your_turn"
    assert mover.play(step=view["step"] - 1).json()["code"] == "stale"
    for wrong in idle.view()["tiles"][0], "pass", "9-9", "six", ["6-6"], "\ud800":
        refused = mover.client.post(mover.api + "plays/", json.dumps({"play": wrong}), content_type="application/json")
        assert refused.status_code == 400
    assert screen.table.revision == was
    assert mover.play(view["legal"][0], step=view["step"]).status_code == 200
    after = screen.table.record
    assert mover.play(view["legal"][0], step=view["step"]).status_code == 409
    assert mover.play(view["legal"][0]).status_code in (400, 409)
    assert screen.table.record == after
    assert [play for play in after["plays"] if play != "pass"] == view["legal"][:1]


def test_of_two_plays_made_on_the_same_position_one_is_stored_even_at_a_hands_end():
    screen = Screen(long_game())
    while not screen.game.hands.exists():
        first, second = screen.table, screen.table
        hand = first.hand()
        hand.play(hand.legal[0])
        go_on_from(first, hand)
        with pytest.raises(Overtaken):
            go_on_from(second, hand)
    assert (screen.game.hands.count(), screen.table.hand().number) == (1, 2)


def test_only_a_hands_end_raises_the_tournaments_revision():
    screen = Screen(long_game())
    was = Tournament.objects.get().revision
    screen.play_hand()
    assert Tournament.objects.get().revision == was + 1
    assert screen.game.hands.get().entered_by == "table:1"


def test_the_seed_shown_after_a_hand_has_the_hash_shown_before_it_and_gives_its_deal():
    screen = Screen(long_game(rules="cubano"))
    before = screen.chairs[1].view()
    screen.play_hand()
    hand = APIClient().get(screen.chairs[1].api + "hands/1/replay/").json()
    assert hashlib.sha256(hand["seed"].encode()).hexdigest() == before["hash"] != screen.chairs[1].view()["hash"]
    dealt = domino.Game(domino.PRESETS["cubano"]).deal(Random(hand["seed"]))
    assert list(dealt.tiles(1)) == before["tiles"] == hand["deal"][1]
    assert hand["deal_checked"]


def test_a_winner_may_leave_the_opening_to_the_partner_once():
    screen = Screen(long_game(rules="latino"))
    assert screen.in_turn().post("cede").json()["code"] == "cannot_cede"
    screen.play_hand()
    chair = screen.in_turn()
    before = chair.view()
    after = chair.post("cede").json()
    assert before["may_cede"]
    assert (after["turn"], after["tiles"], after["hash"]) == ((before["turn"] + 2) % 4, before["tiles"], before["hash"])
    assert screen.in_turn().post("cede").status_code == 409
    screen.play_hand()
    assert screen.game.hands.get(number=2).entry["record"]["opener"] == after["turn"]


def test_one_device_is_sent_the_tiles_of_whoever_has_the_turn_and_none_of_a_bots():
    screen = Screen(short_game(), one_device=True, bots=[2])
    (device,) = screen.chairs.values()
    while hand := screen.table.hand():
        view = device.view()
        if hand.turn == 2:
            assert (view["seat"], view["tiles"]) == (None, [])
            assert device.play(hand.legal[0]).status_code == 409
            run_what_is_due()
        else:
            assert (view["seat"], view["tiles"]) == (hand.turn, list(hand.tiles(hand.turn)))
            device.play()
    assert device.view()["finished"]
    assert device.play("6-6").json()["code"] == "game_over"


def test_a_replaced_link_stops_and_a_bot_can_take_over_a_seat_in_the_middle_of_a_hand(client):
    screen = Screen(short_game())
    tiles = screen.chairs[0].view()["tiles"]
    links = screen.change(new_link=0, bots=[1, 2, 3]).json()["seats"]
    assert [client.get(chair.api).status_code for chair in screen.chairs.values()] == [404] * 4
    assert client.get(f"/play/{screen.chairs[0].key}/").status_code == 404
    assert client.get(f"/api/v1/seats/{links[0]['key']}/").json()["tiles"] == tiles
    assert screen.change(new_link=1, turn_seconds=30).status_code == 409
    assert (Seat.objects.count(), screen.table.turn_seconds) == (1, None)
