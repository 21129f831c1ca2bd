from scoring.crosstable import crosstables_of
from tests import builders


def test_a_round_robin_has_each_match_twice_and_an_empty_diagonal(db):
    cup = builders.tournament(3, pairs_per_team=1)
    for _round in range(3):
        builders.play_round(builders.next_round(cup))
    (table,) = crosstables_of(cup)
    assert [[[(m.result, m.scored, m.conceded) for m in cell] for cell in row.cells] for row in table.rows] == [
        [[], [("won", 200, 100)], [("won", 200, 100)]],
        [[("lost", 100, 200)], [], [("won", 200, 100)]],
        [[("lost", 100, 200)], [("lost", 100, 200)], []],
    ]


def test_a_swiss_has_a_column_for_each_round(db):
    cup = builders.tournament(3, pairs_per_team=1, system="swiss", rounds=2)
    builders.next_round(cup)
    (table,) = crosstables_of(cup)
    assert table.columns == [1]
    assert sorted(row.cells[0][0].result for row in table.rows) == ["bye", "unfinished", "unfinished"]
