import pytest
from rest_framework.test import APIClient

from desk.announcements.announcing import announce
from tests import builders
from tournaments.models import Tournament

API = "/api/v1/tournaments/cup/announcements/"
HALL = "/desk/cup/hall/"


@pytest.fixture
def cup(db):
    return builders.tournament(2)


def test_anyone_reads_announcements_newest_first_until_they_are_taken_down(cup, api):
    first = api.post(API, {"text": "Lunch at two"})
    api.post(API, {"text": "Round 2 at four"})
    assert first.status_code == 201
    assert [each["text"] for each in APIClient().get(API).json()] == ["Round 2 at four", "Lunch at two"]
    assert api.delete(f"{API}{first.json()['id']}/").status_code == 204
    assert [each["text"] for each in APIClient().get(API).json()] == ["Round 2 at four"]


def test_the_same_words_twice_are_one_announcement(cup, api):
    assert [api.post(API, {"text": text}).status_code for text in ("Lunch now", " Lunch \tnow \n")] == [201, 200]
    assert cup.announcements.count() == 1


@pytest.mark.parametrize("body", [{}, {"text": " "}, {"text": "x" * 501}, {"text": "a\x07"}, {"text": ["a"]}])
def test_a_text_that_cannot_be_shown_is_refused(cup, api, body):
    answer = api.post(API, body)
    assert (answer.status_code, "text" in answer.json(), cup.announcements.count()) == (400, True, 0)


def test_only_its_directors_speak_to_a_hall(cup):
    made, _new = announce(cup.pk, "Lunch", builders.director())
    stranger = builders.api_as("Stranger")
    assert APIClient().post(API, {"text": "Hi"}).status_code == 401
    assert stranger.post(API, {"text": "Hi"}).status_code == 403
    assert stranger.delete(f"{API}{made.pk}/").status_code == 403
    Tournament.objects.update(public=False)
    assert stranger.get(API).status_code == 404


def test_the_log_tells_of_an_announcement_without_its_words(cup):
    announce(cup.pk, "Ana Peña to the desk", builders.director())
    entry = cup.log.values().first()
    assert entry["action"] == "announcement.made"
    assert "Peña" not in str(entry)


def test_a_finished_tournament_can_still_call_its_winners(cup, api):
    Tournament.objects.update(finished_at=cup.created_at)
    assert api.post(API, {"text": "Prizes at six"}).status_code == 201


def test_the_hall_tab_announces_and_takes_down(cup, desk):
    page = desk.post(HALL, {"announce": "", "text": "<b>Lunch</b>"}, follow=True)
    assert "&lt;b&gt;Lunch&lt;/b&gt;" in page.text
    button = {"take_down": cup.announcements.get().pk}
    for _press in range(2):
        page = desk.post(HALL, button, follow=True)
        assert (page.status_code, "Lunch" in page.text) == (200, False)


def test_an_eleventh_announcement_is_refused_and_its_words_are_kept(cup, desk):
    for number in range(10):
        announce(cup.pk, f"Notice {number}", builders.director())
    page = desk.post(HALL, {"announce": "", "text": "One more"})
    assert "The limit is 10 announcements" in page.text
    assert "One more</textarea>" in page.text
    assert cup.announcements.count() == 10
