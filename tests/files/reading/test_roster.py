import pytest

from common.refusals import FaultyRows, Refusal
from files.reading import Column, UnclearColumns, read_roster
from tests.files.reading.saving import TEAMS, WAYS, names, table, text, xlsx
from tests.paths import CASES

SAMPLES = [path for path in sorted(CASES.glob("rosters*/*")) if path.suffix not in (".json", ".md")]
SHAPES = ["clean", "row-per-pair", "row-per-team", "surname-apart", "team-once"]
FOUR = [("Sol", ["Ana Gil", "Luis Paz", "Eva Ruiz", "Juan Mora"])]


def faults(data):
    with pytest.raises(FaultyRows) as refusal:
        read_roster(data)
    return refusal.value.faults


def doubt(data):
    with pytest.raises(UnclearColumns) as refusal:
        read_roster(data)
    return refusal.value


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_gives_the_same_teams(path):
    assert names(read_roster(path.read_bytes())) == TEAMS


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_reads_the_same_however_it_is_saved(shape, way):
    assert names(read_roster(WAYS[way](table(f"rosters/{shape}.csv")))) == TEAMS


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("shape", ["clean", "row-per-pair", "row-per-team", "team-once"])
def test_a_plain_shape_needs_no_header(shape, delimiter):
    rows = table(f"rosters/{shape}.csv")[1:]
    assert names(read_roster(text(rows, delimiter))) == TEAMS
    assert names(read_roster(text([["Equipos"], [], *rows], delimiter))) == TEAMS


def test_without_a_header_the_team_is_the_column_that_repeats():
    assert names(read_roster(text(row[::-1] for row in table("rosters/clean.csv")[1:]))) == TEAMS


@pytest.mark.parametrize(
    "data",
    [
        "Nombre del equipo;Nombre del jugador\nSol;Ana Gil\nSOL;Luis Paz\nsol;Eva Ruiz\nSol;Juan Mora",
        "Zespół;Imię i nazwisko\nSol;\n;Ana Gil\n;Luis Paz\n;Eva Ruiz\n;Juan Mora\n;Razem: 4",
        "Club,First name,Last name\nSol,Ana,Gil\nSol,Luis,Paz\nSol,Eva,Ruiz\nSol,Juan,Mora",
        "Nº equipo,Equipo,Nº jugador,Jugador\n1,Sol,1,Ana Gil\n1,Sol,2,Luis Paz\n1,Sol,3,Eva Ruiz\n1,Sol,4,Juan Mora",
        "team,player,pair\nSol,Eva Ruiz,2.0\nSol,Ana Gil,Pareja 1\nSol,Juan Mora,B\nSol,Luis Paz,1ª",
        "team,pair,player\nSol,2,Eva Ruiz\n,,Juan Mora\n,1,Ana Gil\n,,Luis Paz",
        "team,orden,player\nSol,4,Juan Mora\nSol,1,Ana Gil\nSol,3,Eva Ruiz\nSol,2,Luis Paz",
        "Equipo,Nombre 1,Apellidos 1,Nombre 2,Apellidos 2\nSol,Ana,Gil,Luis,Paz\nSol,Eva,Ruiz,Juan,Mora",
        "Equipo,Pareja 1,Pareja 2\nSol,Ana Gil / Luis Paz,Eva Ruiz y Juan Mora",
        "Equipo,Pareja\nSol,Ana Gil - Luis Paz\nSol,Eva Ruiz - Juan Mora",
        'name,players\nSol,"Ana Gil, Luis Paz, Eva Ruiz and Juan Mora"',
        'team,players\nSol,"Ana Gil\nLuis Paz\nEva Ruiz\nJuan Mora"',
        "team,players\nSol,Ana Gil,Luis Paz,Eva Ruiz,Juan Mora",
        "Equipo,Pareja 1,,Pareja 2,\n,Jugador 1,Jugador 2,Jugador 1,Jugador 2\nSol,Ana Gil,Luis Paz,Eva Ruiz,Juan Mora",
        "Equipo,Pareja 1,,Pareja 2,\nSol,Ana Gil,Luis Paz,Eva Ruiz,Juan Mora",
        "Equipo,J1,J2,J3,J4,J5,J6\nSol,Ana Gil,Luis Paz,Eva Ruiz,Juan Mora,-,",
        "Equipo,Capitán,Jugador A,Jugador B,Jugador C,Jugador D\nSol,Eva Ruiz,Ana Gil,Luis Paz,Eva Ruiz,Juan Mora",
    ],
)
def test_other_layouts_give_the_players_in_pair_order(data):
    assert names(read_roster(data)) == FOUR


@pytest.mark.parametrize(
    "data",
    [
        "team,player\nSol,Eva (suplente)\nSol,Ana\nSol,Luis",
        "team,player,Rol\nSol,Eva,Suplente\nSol,Ana,Capitana\nSol,Luis,Titular",
        "team,player,reserve\nSol,Eva,x\nSol,Ana,no\nSol,Luis,",
        "team,pair,player\nSol,R,Eva\nSol,1,Ana\nSol,1,Luis",
        "Drużyna,Rezerwowy,Zawodnik 1,Zawodnik 2\nSol,Eva,Ana,Luis",
    ],
)
def test_reserves_come_last(data):
    (team,) = read_roster(data)
    assert [(one.name, one.reserve) for one in team.players] == [("Ana", False), ("Luis", False), ("Eva", True)]


def test_licence_club_and_tags_are_kept_with_their_row():
    (team,) = read_roster("Copa\n\nteam;club;team tags;player;licence;tags\nSol;Casino;mixto;Ana;007;women, veterans")
    (ana,) = team.players
    assert (team.row, team.club, team.tags) == (4, "Casino", ("mixto",))
    assert (ana.row, ana.licence, ana.tags) == (4, "007", ("women", "veterans"))


def test_in_a_row_for_a_team_each_player_has_a_licence_and_the_category_is_the_teams():
    (team,) = read_roster("Equipo,Categoría,Jugador 1,Licencia,Jugador 2,Licencia\nSol,Veteranos,Ana,11,Luis,12")
    assert (team.tags, [player.licence for player in team.players]) == (("Veteranos",), ["11", "12"])


def test_two_surnames_follow_the_first_name():
    teams = read_roster("Primer apellido,Segundo apellido,Nombre,Equipo\nPérez,Gil,María,Sol")
    assert names(teams) == [("Sol", ["María Pérez Gil"])]


def test_a_comma_in_a_column_of_players_parts_no_names():
    assert names(read_roster("Equipo;Jugadores\nSol;Gil, Ana\nSol;Paz, Luis")) == [("Sol", ["Gil, Ana", "Paz, Luis"])]


def test_pairs_with_no_team_are_named_after_their_players():
    assert names(read_roster("Jugador 1,Jugador 2\nAna,Luis")) == [("Ana / Luis", ["Ana", "Luis"])]


def test_teams_may_come_without_players():
    assert names(read_roster("Equipo\nRazem\nLa Caja, Cádiz")) == [("Razem", []), ("La Caja, Cádiz", [])]


def test_names_that_look_like_headings_or_totals_are_names():
    teams = read_roster("team,player\nTeam E,Player 1\nEl Equipo,Jugador 2\nTotal,Ana\nSuma,Jugador 3")
    assert [team.name for team in teams] == ["Team E", "El Equipo", "Total", "Suma"]


def test_a_sheet_sorted_by_player_keeps_its_teams_together():
    teams = read_roster("team,player\nSol,Ana\nMar,Eva\nSol,Luis")
    assert names(teams) == [("Sol", ["Ana", "Luis"]), ("Mar", ["Eva"])]


@pytest.mark.parametrize(
    ("data", "row", "cause"),
    [
        ("team,player\n,Ana\nSol,Luis", 2, "“Ana” has no team"),
        ("team,player\nSol,Ana\nSol,Luis\n,Eva\nMar,Juan", 4, "“Eva” has no team"),
        ("team,player 1,player 2\nA,a,b\nB,c,d\n,e,f\nC,g,h", 4, "“e” has no team"),
        ("team,player\nSol,Ana\nLa Caja, Cádiz,Eva", 3, "more cells than the header"),
        ('team,player\nSol,"Ana\nSol,Luis\nMar,Eva', 2, "quotation mark"),
        ("team,player\nSol,#¡REF!", 2, "spreadsheet error #¡REF!"),
        ("team,player,licence\nSol,Ana,1\nSol,,2", 3, "no player’s name"),
        ("team,pair,player\nSol,1,Ana\nSol,2,Eva\nSol,2,Luis", 2, "Pair 1 of “Sol” has one player"),
        ("team,pair,player\nSol,1,Ana\nSol,1,Eva\nSol,1,Luis", 3, "more than two players"),
        ("team,pair,player\nSol,1,Ana\nSol,1,Eva\nSol,3,Luis", 4, "no pair after pair 1"),
        ("team,player\nSol,\nSol,", 2, "No player is named"),
        ("team,pair,player\nSol,quizá,Ana", 2, "“quizá” is neither"),
        ("team,player 1,player 2,player 3,player 4\nSol,Ana,,Eva,Luis", 2, "Pair 1 of “Sol” has one player"),
        ("team,player 1,player 2,player 3,player 4\nSol,a,b,c,d\nsol,e,f,g,h", 3, "already in row 2"),
        ("team\nSol\nMar\nSol", 4, "already in row 2"),
        ("team,player\nSol," + "x" * 201, 2, "longer than 200"),
        ("team,player\n" + "".join(f"Sol,P{n}\n" for n in range(40)), 32, "more than 30 players"),
        ("team,player\n" + "".join(f"T{n},Ana\n" for n in range(2001)), 2002, "2000 teams"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_names_its_row_and_cause(data, row, cause):
    (fault,) = faults(data)
    assert fault.startswith(f"Row {row}: ")
    assert cause in fault


def test_every_fault_is_listed_under_the_number_that_a_spreadsheet_shows():
    assert faults('sep=;\nteam;player\n\n;"Ana\nGil"\nSol;#N/A') == [
        "Row 3: “Ana Gil” has no team.",
        "Row 4: A cell holds the spreadsheet error #N/A.",
    ]
    assert faults(xlsx(one=[[], [], ["", "team", "player"], [], ["", "", "Ana"]])) == ["Row 5: “Ana” has no team."]


@pytest.mark.parametrize(
    "data",
    [
        text(table("rosters/surname-apart.csv")[1:]),
        text([["Squadra", "Giocatore"], *table("rosters/clean.csv")[1:]]),
        text(zip(*([name, *players[:6]] for name, players in TEAMS), strict=True)),
        "Ana Gil,Luis Paz\nEva Ruiz,Juan Mora",
        "Equipo,Socio\nSol,Ana Gil\nSol,Luis Paz",
        "Equipo,Socio\nSol,Ana\nSol,Luis",
        "Grupo,Jugador\nSol,Ana Gil\nSol,Luis Paz",
        "Equipo,Capitán,Jugador 1\nSol,Ana Gil,Luis Paz",
        "team,player,\nSol,Ana Gil,Luis Paz",
        "Equipo,Nombre,Jugador\nSol,Los Tigres,Ana",
        "Alba,Ana\nAlba,Luis\nEquipo,Jugador\nSol,Eva",
        "Sol\nMar\nLuna",
    ],
    ids=lambda data: data[:30],
)
def test_columns_that_can_be_read_in_two_ways_are_asked_about(data):
    unclear = doubt(data)
    assert unclear.message.startswith("Row ")
    assert {len(row.cells) for row in unclear.rows} == {len(unclear.guess)}


def test_the_director_can_say_which_column_is_which():
    data = text(table("rosters/surname-apart.csv")[1:])
    assert doubt(data).rows[0] == (1, ["Núñez", "José", "Peña El Tranque"])
    assert names(read_roster(data, ["surname", "first_name", "team"])) == TEAMS


def test_the_guess_leaves_out_a_header_in_another_language():
    data = text([["Squadra", "Giocatore"], *table("rosters/clean.csv")[1:]])
    unclear = doubt(data)
    assert (unclear.guess, unclear.first_row) == ((Column.TEAM, Column.PLAYER), 2)
    assert names(read_roster(data, unclear.guess, first_row=unclear.first_row)) == TEAMS


def test_columns_chosen_by_hand_overrule_the_header():
    assert names(read_roster("team,player\nAna,Sol", ["player", "team"])) == [("Sol", ["Ana"])]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [(["team", "team"], "More than one"), (["player"], "No column names the team"), (["team", "age"], "“age”")],
)
def test_columns_that_cannot_be_are_refused(columns, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster("Sol,Ana", columns)


@pytest.mark.parametrize("data", [b"", " \n,,\n", "team,player\n"])
def test_a_file_with_no_teams_is_refused(data):
    with pytest.raises(Refusal, match="empty"):
        read_roster(data)
