import pytest

from files.reading import Concern, read_roster, remarks_on
from tests.paths import CASES


def marked(data, pairs=0):
    return [(remark.concern, remark.team, remark.player) for remark in remarks_on(read_roster(data), 2 * pairs)]


def test_a_sound_roster_has_no_remarks():
    assert marked((CASES / "rosters" / "excel-es.csv").read_bytes(), pairs=3) == []


def test_a_short_team_is_marked():
    (remark,) = remarks_on(read_roster("team,player\nSol,Ana"), seats=6)
    assert (remark.concern, remark.message) == (Concern.SHORT_TEAM, "5 players are missing.")


@pytest.mark.parametrize("twin", ["Pena El Tranque", "Peña Tranque", "Peña El Tranqe", "Peña El Trnaque"])
def test_a_team_spelled_in_two_ways_is_marked(twin):
    assert marked(f"team\nPeña El Tranque\n{twin}") == [(Concern.DUPLICATE_TEAM, 1, None)]


def test_a_clubs_several_teams_are_not_duplicates():
    assert marked("team\nTranque A\nTranque B\nTranque 1\nTranque 2") == []


@pytest.mark.parametrize("twin", ["NUNEZ José,", "Pepe,007", "José Núñez,7"])
def test_a_player_entered_twice_is_marked(twin):
    assert marked(f"team,player,licence\nSol,José Núñez,7\nMar,Ana,\nMar,{twin}") == [(Concern.DUPLICATE_PLAYER, 1, 1)]


def test_namesakes_with_their_own_licences_are_two_people():
    assert marked("team,player,licence\nSol,José Núñez,7\nMar,José Núñez,8") == []
