"""An individual event of 18, from their pasted names to the diplomas, with pads, a late entry and a withdrawal."""

from collections import defaultdict

from playwright.sync_api import expect

from tests import builders
from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tests.browser.pad.phone import Phone, address_of

# Made up.
NAMES = [
    *("Altagracia Mejía de los Santos", "Bienvenido Peña", "Carmen Ureña", "Domingo Almonte", "Eneida Báez"),
    *("Fausto Liriano", "Gladys Tejada", "Héctor Núñez", "Inés Polanco", "José Ramón Rodríguez Castillo"),
    *("Kenia Vásquez", "Luis Marte", "Milagros Abreu", "Nelson Ogando", "Olga Féliz", "Porfirio Cruz"),
    *("Ramona Espinal", "Sócrates Mota"),
]
CLUB_OF = dict(zip(NAMES, ("Cibao", "Ozama", "Yaque") * 6, strict=True))
LATE = "Yolanda Tavárez"


class OwnTally:
    """Keeps each player's games won, effectiveness and points, away from the product's ranking."""

    def __init__(self):
        self.figures = defaultdict(lambda: (0, 0, 0))

    def add(self, names, *figures):
        for name in names:
            self.figures[name] = tuple(map(sum, zip(self.figures[name], figures, strict=True)))

    def home_won(self, game, home, away):
        self.add(map(str, game.home_players), 1, 200 - away, home)
        self.add(map(str, game.away_players), 0, away - 200, away)

    def rests_of(self, round):
        resting = [match.home.name for match in round.matches.filter(away=None)]
        self.add(resting, 1, 100, 200)
        return resting

    def clubs(self):
        sums = OwnTally()
        for name, club in CLUB_OF.items():
            sums.add([club], *self.figures[name])
        return sums

    def down_to(self, place):
        ahead = {name: sum(other > own for other in self.figures.values()) for name, own in self.figures.items()}
        return sorted(name for name, count in ahead.items() if count < place)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def paste_the_names(desk):
    desk.fill("textarea", "\n".join(f"{name} - {club}" for name, club in CLUB_OF.items()))
    with desk.expect_navigation():
        desk.locator("form:has(textarea) button.primary").click()
    press(desk, "Import the players")


def on_the_pad(pad, game, tally):
    pad.shows_score(0, 0)
    expect(pad.page.locator(".dock .home b")).to_have_text([*map(str, game.home_players)])
    for side, pips, score in (
        ("home", 70, (70, 0)),
        ("away", 25, (70, 25)),
        ("home", 68, (138, 25)),
        ("home", 66, (204, 25)),
    ):
        pad.page.wait_for_timeout(450)
        pad.hand(side, pips)
        pad.shows_score(*score)
    pad.has_sent_all()
    tally.home_won(game, 204, 25)


def on_paper(desk, games, tally):
    press(desk, "Rounds")
    press(desk, "Type in paper sheets")
    for game in games:
        score = 200 + game.table, 30 * game.table + game.match.round.number
        for side, points in zip(("home", "away"), score, strict=True):
            desk.fill(f"#{side}-{game.pk}", str(points))
        tally.home_won(game, *score)
    with desk.expect_navigation():
        desk.locator("#grid").evaluate("(grid) => grid.submit()")
    desk.click("#grid-done")


def table_on(page):
    rows = page.locator("tbody tr").evaluate_all(
        """(rows) => rows.map((row) => [row.querySelector(".name > *").textContent,
             [...row.querySelectorAll(".figure:not(.wide-only)")].map((cell) => Number(cell.textContent))])"""
    )
    return {name: tuple(figures) for name, figures in rows}


def test_eighteen_individuals_from_their_names_to_their_diplomas(site, open_page):
    cup, tally = builders.individual_event(0, rounds=3, seed=7), OwnTally()
    desk = open_page(f"{site}/desk/cup/teams/", viewport=LAPTOP, signed_in=True)
    paste_the_names(desk)
    assert dict(cup.teams.values_list("name", "club")) == CLUB_OF
    press(desk, "Rounds")
    press(desk, "Publish round 1")
    round = cup.round_set.get(number=1)
    games = builders.games_of(round)
    assert (len(games), len(tally.rests_of(round))) == (4, 2)

    # The away side's second player looks for their table.
    me, game = games[1].seat_3.name, games[1]
    visitor = open_page(f"{site}/t/cup/find/")
    visitor.fill("#sought", me)
    visitor.locator("#names li:visible a").click()
    expect(visitor.locator(".table-number b")).to_have_text("2")
    expect(visitor.locator(".who b")).to_have_text(game.seat_1.name)
    expect(visitor.locator(".who span")).to_have_text(f"{game.seat_0}{game.seat_2}")
    assert (serious_faults(visitor), overflows(visitor)) == ([], False)

    pads = [Phone(open_page(address_of(site, table))) for table in (1, 2)]
    for pad, game in zip(pads, games, strict=False):
        on_the_pad(pad, game, tally)
    expect(pads[0].page.locator(".moves")).to_have_count(0)
    on_paper(desk, games[2:], tally)

    press(desk, "Players")
    desk.fill("#id_name", LATE)
    press(desk, "Add the player")
    press(desk, "Rounds")
    press(desk, "Publish round 2")
    round = cup.round_set.get(number=2)
    assert round.matches.filter(away=None).count() == 3

    # A player at table 1 goes home. One who was resting takes the seat, and the open pad follows.
    leaver = builders.games_of(round)[0].seat_2.name
    press(desk, "Players")
    press(desk, leaver)
    desk.get_by_text("Withdraw or disqualify").click()
    press(desk, "Withdraw the player")
    games = builders.games_of(round)
    seated = {player.name for game in games for player in game.seats}
    assert seated | set(tally.rests_of(round)) == {*NAMES, LATE} - {leaver}
    table_of = {player.name: game.table for game in games for player in game.seats}
    first = builders.games_of(cup.round_set.get(number=1))[0]
    told = [
        f"Round 2: table {table_of[p.name]}" if p.name in table_of else "Round 2: does not play" for p in first.seats
    ]
    expect(pads[0].page.locator(".moves b")).to_have_text(told)
    pads[0].touch("Next game")
    on_the_pad(pads[0], games[0], tally)
    on_paper(desk, games[1:], tally)

    press(desk, "Publish round 3")
    round = cup.round_set.get(number=3)
    assert len(tally.rests_of(round)) == 2
    on_paper(desk, builders.games_of(round), tally)

    visitor.goto(f"{site}/t/cup/")
    assert (table_on(visitor), len(tally.figures), overflows(visitor)) == (tally.figures, 19, False)
    press(visitor, "Clubs")
    assert (table_on(visitor), overflows(visitor)) == (tally.clubs().figures, False)
    press(desk, "Print and project")
    press(desk, "Diplomas")
    assert sorted(desk.locator(".diploma .winner").all_text_contents()) == tally.down_to(3)
    desk.goto(f"{desk.url}?awarded=clubs&places=1")
    assert desk.locator(".diploma .winner").all_text_contents() == tally.clubs().down_to(1)
