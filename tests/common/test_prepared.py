"""A prepared query gives what the ORM gives for the same arguments."""

from uuid import uuid4

import pytest
from django.db.models import Max
from django.utils import timezone

from common.prepared import LONGEST_LIST, insert, prepared, update
from gameplay.models import Game, Hand
from tests import builders
from tournaments.models import LogEntry, Team

pytestmark = pytest.mark.django_db


def values_of(model):
    return model and {name: value for name, value in vars(model).items() if not name.startswith("_")}


def test_models_come_with_their_dates_uuids_json_and_relations():
    games = builders.games_of(builders.next_round(builders.tournament(2)))
    for game in games[:2]:
        builders.hand(game, "home", 30)

    def query(uuid):
        return Hand.objects.filter(game__uuid=uuid).select_related("game__match__away", "game__seat_0")

    def read(hands):
        return [list(map(values_of, (hand, hand.game, hand.game.match.away, hand.game.seat_0))) for hand in hands]

    hands_of = prepared(query)
    for game in games[:2]:
        assert [hand.game for hand in hands_of(game.uuid)] == [game]
        assert read(hands_of(game.uuid)) == read(query(game.uuid))
    assert hands_of(uuid4()) == []


@pytest.mark.parametrize("numbers", [[], [2], [3, 1], [1, 1, 4], list(range(LONGEST_LIST + 1))])
def test_a_list_may_have_any_length_and_stand_before_other_arguments(numbers):
    builders.tournament(4)
    names_of = prepared(
        lambda numbers, but: Team.objects.exclude(name=but).filter(number__in=numbers).values_list("name")
    )
    names_of([9], "")

    assert names_of(numbers, "T3") == [(f"T{n}",) for n in (1, 2, 4) if n in numbers]


def test_text_stays_text_and_a_number_that_no_column_holds_finds_nothing():
    builders.tournament(2)
    named = prepared(lambda name: Team.objects.filter(name=name))
    numbered = prepared(lambda number: Team.objects.filter(pk=number))

    assert named("T1' OR '%s'='%s") == []
    assert numbered(2**70) == []
    assert [team.name for team in named("T1")] == ["T1"]


def test_rows_keep_the_order_of_their_columns():
    builders.first_game()
    last = prepared(lambda table: Game.objects.filter(table=table).values_list("table").annotate(Max("rotation")))

    assert last(2) == [(2, 3)]


def test_a_row_is_inserted_and_updated_as_save_would():
    cup = builders.tournament(2)
    told = {
        "tournament": cup,
        "at": timezone.now(),
        "actor": "table:1",
        "game_uuid": uuid4(),
        "after": {"ñ": [None]},
    }
    later = {"at": timezone.now(), "before": {"score": [0, 30]}, "after": None, "reason": "O'Neill's 100%s"}
    saved, inserted = LogEntry.objects.create(**told), LogEntry(**told)

    def stored(entry):
        return values_of(LogEntry.objects.get(pk=entry.pk)) | {"id": None}

    insert(inserted)
    assert inserted.pk == saved.pk + 1
    assert stored(inserted) == stored(saved)
    update(inserted, later)
    assert stored(inserted) == stored(saved) | later == values_of(inserted) | {"id": None}


def test_what_it_could_not_load_is_refused():
    with pytest.raises(TypeError, match="prefetched"):
        prepared(lambda number: Team.objects.filter(number=number).prefetch_related("players"))(1)
