import json

from desk.reading import read_roster
from tests.paths import CASES


def test_a_clean_roster_gives_its_teams():
    teams = read_roster((CASES / "rosters" / "clean.csv").read_bytes())
    expected = json.loads((CASES / "rosters" / "expected.json").read_bytes())
    assert [{"name": team.name, "players": [player.name for player in team.players]} for team in teams] == expected
