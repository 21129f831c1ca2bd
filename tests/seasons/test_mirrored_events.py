"""A season that holds a mirror, whose players can be erased only where it is run."""

import gzip
import json

import pytest
from django.urls import reverse
from django.utils import translation

from desk.erasure.erasing import erase_player, try_erasing
from publishing.mirror.packing import pack
from publishing.mirror.receiving import make_mirror, take_push
from publishing.models import Mirror, Source
from seasons.models import Member, Tie
from seasons.register.members import change_member
from tests import builders
from tests.seasons.rosters import event, key, season_of, who_is_who
from tournaments.accounts.credentials import director_named
from tournaments.models import Player, Tournament

pytestmark = pytest.mark.django_db


def send(cup):
    """One database plays both ends, so the original gives up its slug."""
    Tournament.objects.filter(pk=cup.pk).update(slug=f"{cup.slug}-original")
    make_mirror(director_named(builders.DIRECTOR), "token", cup.uuid, cup.slug, cup.name, "sender")
    source = Source.objects.get(tournament__slug=cup.slug)
    push = json.loads(gzip.decompress(pack(Mirror(tournament=cup, stamp=source.stamp)).body))
    push["put"][f"tournament/{cup.uuid}"]["slug"] = cup.slug
    take_push(source, gzip.compress(json.dumps(push).encode()))
    return source.tournament


def erase_first(cup):
    with translation.override("es"):
        erase_player(cup.pk, cup.teams.get().lineup[0].pk, builders.director())
    send(cup)


def test_an_erasure_clears_the_other_events_and_names_the_mirror(api):
    year = season_of(send(event("far", "Este: Zoe Quiroga, Ana")), event("own", "Sur: Zoe Quiroga, Eva"))
    answer = api.post(f"/api/v1/seasons/year/members/{key(year, 'Zoe Quiroga')}/erase/", {}).json()
    assert "The mirror “Far”. Erase the player where that tournament is run." in answer["still_stands"]
    assert Player.objects.filter(team__tournament__slug="own").first().name == "Player 1.1"


def test_erasures_that_arrive_leave_the_register_and_are_not_one_person(desk):
    one, two = event("one", "Este: Zoe Quiroga, Ana"), event("two", "Sur: Inés Paz, Eva")
    year = season_of(send(one), send(two))
    change_member(year.pk, key(year, "Zoe Quiroga"), {"name": "Zoe Quiroga Gil"}, builders.director())
    erase_first(one)
    erase_first(two)
    assert who_is_who(year)[2:] == [("Jugador 1.1", "Este"), ("Jugador 1.1", "Sur")]
    assert "Quiroga" not in str([*Member.objects.values(), *Tie.objects.values()])
    assert "details erased" in desk.get(reverse("season_log", args=["year"])).text


def test_an_erasure_names_the_mirror_of_each_event_that_it_reaches():
    one, two = event("one", "Este: Zoe Quiroga, Ana"), event("two", "Sur: Zoe Quiroga, Eva")
    season_of(one, two)
    Mirror.objects.create(tournament=two, url="https://mirror.invalid")
    [left] = try_erasing(one.pk, one.teams.get().lineup[0].pk, builders.director()).still_stands
    assert "https://mirror.invalid" in left
