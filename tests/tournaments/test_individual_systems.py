from tests import builders


def test_smoke(db):
    for system in "swiss", "round_robin":
        cup = builders.individual_event(10, slug=system.replace("_", ""), system=system)
        assert builders.next_round(cup).matches.count() == 4
