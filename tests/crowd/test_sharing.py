import gzip
import threading
from datetime import timedelta

import pytest
from django.contrib.messages import INFO
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import OperationalError, connection
from django.http import HttpRequest
from django.utils import timezone

from capicua.server.crowd.editions import Subject
from desk.erasure.erasing import erase_player
from desk.setup.tournaments import change_settings
from tests import builders
from tests.crowd.served import PATIENCE, Served, session_of
from tests.desk.sign_ups import phones
from tournaments.accounts.credentials import issue_token
from tournaments.models import Tournament

CUP = "/api/v1/tournaments/cup/"


def rename(cup, name):
    change_settings(cup.pk, {"name": name}, builders.director())


def test_those_who_ask_together_share_one_answer_though_the_revision_moves(served):
    cup, asking = builders.tournament(2), []
    served.count_seekers()
    with served.taken(served.visitors):
        for number in 1, 2, 3:
            rename(cup, f"Cup {number}")
            asking += [served.begin(f"{CUP}?junk={number}{each}") for each in range(4)]
            served.until_waiting(4 * number)

    assert [each.result(PATIENCE).data["name"] for each in asking] == ["Cup 3"] * 12
    assert served.answered == ["visitors"]


@pytest.mark.parametrize(("is_changed", "name", "renders"), [(False, "Cup", 1), (True, "Copa", 2)])
def test_an_answer_under_way_serves_a_latecomer_only_if_nothing_has_changed(served, is_changed, name, renders):
    cup, made, go_on = builders.tournament(2), threading.Event(), threading.Event()
    served.after_answering = lambda: (made.set(), go_on.wait(PATIENCE))
    served.count_seekers()
    early = served.begin(CUP)
    assert made.wait(PATIENCE)
    if is_changed:
        rename(cup, "Copa")
    late = served.begin(CUP)
    served.until_waiting(2)
    go_on.set()

    assert [each.result(PATIENCE).data["name"] for each in (early, late)] == ["Cup", name]
    assert len(served.answered) == renders


def test_a_kept_answer_needs_no_free_thread(served):
    builders.tournament(2)
    served.ask("/t/cup/")
    with served.taken(served.visitors):
        assert served.ask("/t/cup/").status == 200


def test_a_large_events_answers_are_made_in_another_process(served, client, monkeypatch):
    monkeypatch.setenv("CAPICUA_TEST_DATABASE", str(connection.settings_dict["NAME"]))
    monkeypatch.setattr("gameplay.event_size.FEW_TEAMS", 1)
    cup = builders.tournament(2)
    with served.taken(served.visitors):
        page = served.ask("/t/cup/", accept_language="pl")
        assert page.content == client.get("/t/cup/", headers={"host": "hall.test", "accept-language": "pl"}).content
        assert [len(served.ask(f"{CUP}find/{query}").data) for query in ("?q=t1", "")] == [7, 2]
        rename(cup, "Copa")
        assert "Copa" in served.ask("/t/cup/", accept_language="pl").text
    with served.taken(served.large_events):
        assert served.ask("/t/cup/?junk=1", accept_language="pl").is_public

    assert served.answered == []


def test_a_hand_shows_at_once_in_its_game_and_a_new_name_in_the_list(served):
    game = builders.first_game()
    addresses = f"/api/v1/games/{game.pk}/", "/api/v1/tournaments/"
    for address in addresses:
        served.ask(address)
    builders.hand(game, "home", 30)
    rename(game.tournament, "Copa")

    assert served.ask(addresses[0]).data["score"] == [30, 0]
    assert served.ask(addresses[1]).data[0]["name"] == "Copa"


def test_what_is_made_private_moved_or_erased_is_gone_at_once(served):
    cup, by = builders.tournament(2), builders.director()
    assert "T1 player 1" in served.ask("/t/cup/find/").text

    erase_player(cup.pk, cup.teams.get(name="T1").lineup[0].pk, by)
    assert "T1 player 1" not in served.ask("/t/cup/find/").text

    change_settings(cup.pk, {"slug": "copa"}, by)
    assert served.ask("/t/cup/find/?x=1").headers["location"] == "/t/copa/find/?x=1"

    tag = served.ask("/t/copa/find/").headers["etag"]
    change_settings(cup.pk, {"public": False}, by)
    assert served.ask("/t/copa/find/", cookie=session_of()).status == 200
    assert served.ask("/t/copa/find/", if_none_match=tag).status == 404
    assert "Cup" not in served.ask("/").text


def test_a_new_tournament_at_the_same_slug_and_revision_is_another(served):
    builders.tournament(0, seed=1)
    before = served.ask(CUP).data
    Tournament.objects.all().delete()
    builders.tournament(0, name="Copa", seed=1)

    assert served.ask(CUP).data == before | {"name": "Copa"}


def test_an_etag_names_the_content_in_any_process_whatever_the_revision(served):
    cup = builders.tournament(2)
    tag = served.ask(f"{CUP}teams/").headers["etag"]
    with Served() as another_process:
        unchanged = another_process.ask(f"{CUP}teams/", if_none_match=f'"other", {tag}')
    # As a restore may leave it.
    cup.teams.filter(name="T1").update(name="Norte")
    with Served() as restarted:
        restored = restarted.ask(f"{CUP}teams/", if_none_match=tag)

    assert (unchanged.status, unchanged.content, unchanged.headers["etag"]) == (304, b"", tag)
    assert (restored.status, restored.data[0]["name"]) == (200, "Norte")


def test_each_language_host_and_encoding_gets_its_own(served):
    builders.tournament(2)
    spanish = served.ask("/t/cup/", accept_language="es-VE,es;q=0.9")
    packed = served.ask("/t/cup/", accept_language="pl", cookie="django_language=es", accept_encoding="br, gzip")

    assert '<html lang="es">' in spanish.text
    assert (gzip.decompress(packed.content), len(served.answered)) == (spanish.content, 1)
    assert '<html lang="pl">' in served.ask("/t/cup/", accept_language="pl").text
    assert "other.test" in served.ask("/t/cup/", host="other.test").text
    assert "other.test" not in served.ask("/t/cup/").text


def test_a_parameter_that_a_view_reads_counts_and_junk_reaches_nobody(served):
    builders.tournament(2)

    assert "secret" not in served.ask("/t/cup/find/?q=T1&fbclid=secret").text
    assert 'value="T2"' in served.ask("/t/cup/find/?q=T2").text
    assert [len(served.ask(f"{CUP}find/{query}").data) for query in ("?q=player+3", "", "?q=t1")] == [2, 2, 7]
    assert served.ask(f"{CUP}standings/?after_round=x").status == 400
    assert served.ask(f"{CUP}standings/?format=xml").status == 404
    assert served.ask(f"{CUP}standings/", accept="text/csv").status == 406
    assert "openapi" in served.ask("/api/v1/schema/?format=json").data


def test_a_message_a_token_and_a_form_are_for_one_reader(served):
    # With nothing to show, the home page has the demo's form.
    assert len({served.ask("/").headers["set-cookie"] for _visitor in range(2)}) == 2
    builders.tournament(2)
    served.ask("/t/cup/")
    served.ask(CUP)
    message = "messages=" + CookieStorage(HttpRequest())._encode([Message(INFO, "Only for you")])

    assert "Only for you" in served.ask("/t/cup/", cookie=message).text
    assert "Only for you" not in served.ask("/t/cup/").text
    assert served.ask("/t/cup/", cookie="messages=junk").is_public
    assert served.ask(CUP, authorization="Token wrong").status == 401
    assert (
        served.ask(CUP, authorization=f"Token {issue_token(builders.DIRECTOR)}").headers["cache-control"] == "private"
    )


def test_an_answer_lasts_until_the_next_date_and_no_longer(served, monkeypatch):
    cup, now = builders.tournament(2), timezone.now()
    builders.next_round(cup)
    assert Subject(slug="cup").seconds_unchanged() == 60
    cup.round_set.update(starts_at=now + timedelta(seconds=20))
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert Subject(slug="cup").seconds_unchanged() == 20

    cup.round_set.update(starts_at=now + timedelta(microseconds=1))
    assert [served.ask(CUP).status for _visitor in range(2)] == [200, 200]
    assert len(served.answered) == 2


def test_memory_is_bounded_by_bytes_and_the_longest_unasked_goes_first(served, monkeypatch):
    builders.tournament(2)
    served.ask(f"{CUP}find/?q=a0")
    monkeypatch.setattr("capicua.server.crowd.sharing.MOST_BYTES", 15_000)
    for sought in "a1", "a2", "a0", "a3":
        served.ask(f"{CUP}find/?q={sought}")

    assert [asked.query[0][1] for asked in served.shared.kept.answers] == ["a2", "a0", "a3"]
    assert served.shared.kept.size <= 15_000


def test_a_failure_is_not_kept(served, monkeypatch):
    builders.tournament(2)

    def fail(*arguments, **options):
        raise OperationalError from OSError(28, "No space left on device")

    with monkeypatch.context() as broken:
        broken.setattr("scoring.api.rankings.standings_as_data", fail)
        failed = served.ask(f"{CUP}standings/")

    assert (failed.status, failed.data["code"], failed.is_public) == (503, "disk_full", False)
    assert served.ask(f"{CUP}standings/").status == 200


def test_no_visitor_is_given_the_sign_up_form_or_the_entry_that_was_drawn_for_another(served):
    builders.tournament(0, pairs_per_team=1, sign_up=True)
    [entry] = phones.entered("Norte")
    for address in "/t/cup/sign-up/", f"/entry/{entry['key']}/", phones.own(entry):
        first, second = served.ask(address), served.ask(address)
        assert (first.status, "no-store" in first.headers["cache-control"]) == (200, True)
        assert address == phones.own(entry) or first.headers["set-cookie"] != second.headers["set-cookie"]
    assert served.ask(phones.SIGN_UPS, cookie=session_of()).data[0]["contact"] == phones.CONTACT
    assert served.ask(phones.SIGN_UPS).status == 401
