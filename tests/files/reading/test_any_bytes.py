"""Whatever they are given, the readers answer with sound values or with a refusal."""

from hypothesis import given, settings
from hypothesis import strategies as st

from common.refusals import Refusal
from files.reading import Column, UnclearColumns, read_roster, read_sheets, remarks_on
from tests.files.reading.saving import rezipped
from tests.paths import CASES
from tournaments import limits

TEXTS = [path.read_bytes() for path in sorted((CASES / "rosters").iterdir()) if path.suffix in (".csv", ".txt")]
TEXTS.append((CASES / "internacional" / "hands.csv").read_bytes()[:600])
WORKBOOKS = [path.read_bytes() for path in sorted(CASES.glob("rosters*/merged-cells.*"))]
WORDS = (
    "team|player|players|Jugador 1|Jugador 2|Nombre|Apellidos|Pareja|Pareja 1|Suplente|licence|club|tags|orden|Total|"
    "round|home_team|away_team|hand|end|winner|points|home_pips|away_pips|home_points|away_points|record|bonuses|"
    "(R)|absent|"
    '||||1|2|²|٣|0|x|-|"|/|:|*|* *|home|block|{}|Sol|Ana Gil|Eva y Luis|*Mar*|1. Ana|1.|- Eva|Mar:|Club: X|\0|\ud800'
)

tables = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)),
    st.lists(st.lists(st.sampled_from(WORDS.split("|")), max_size=7), max_size=8),
    st.sampled_from([",", ";", "\t", "\n", " "]),
)
damage = st.lists(st.tuples(st.integers(0, 9_999), st.integers(0, 4), st.binary(max_size=4)), min_size=1, max_size=5)


def damaged(data, changes):
    for place, length, other in changes:
        place %= len(data) + 1
        data = data[:place] + other + data[place + length :]
    return data


def check_roster(data, columns=None):
    try:
        teams = read_roster(data, columns)
    except Refusal as refusal:
        if isinstance(refusal, UnclearColumns) and columns is None:
            check_roster(data, refusal.guess)
        return
    names = [one.name for team in teams for one in (team, *team.players)]
    assert names
    assert all(0 < len(name) <= limits.NAME_LENGTH and name == name.strip() and name.encode() for name in names)
    assert all(remark.team < len(teams) for remark in remarks_on(teams, 3))


def check_sheets(data):
    try:
        sheets = read_sheets(data)
    except Refusal:
        return
    assert {row.row for row in sheets.rows}.isdisjoint(fault.row for fault in sheets.faults)
    assert all(1 <= row.round <= limits.ROUNDS for row in sheets.rows)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.binary() | st.text() | tables | st.builds(damaged, st.sampled_from(TEXTS), damage))
def test_any_bytes_are_read_or_refused(data):
    check_roster(data)
    check_sheets(data)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(tables, st.lists(st.sampled_from(Column), max_size=7))
def test_any_choice_of_columns_is_read_or_refused(data, columns):
    check_roster(data, columns)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sampled_from(WORKBOOKS), damage, st.booleans())
def test_a_damaged_workbook_is_read_or_refused(data, changes, inside):
    if inside and data.startswith(b"PK"):
        check_roster(rezipped(data, lambda name, part: damaged(part, changes) if len(part) > 1_500 else part))
    else:
        check_roster(damaged(data, [(place, len(other), other) for place, _length, other in changes]))
