"""A season of eight clubs, home and away, as its secretary and its captains run it in Spanish."""

from collections import defaultdict
from datetime import date, timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tournaments.models import Match, Tournament

# Made up. Two of them share a bar.
VENUES = {
    "Peña El Seis Doble": "Bar El Cruce",
    "Los Cerrojos": "Bar El Cruce",
    "Casino de Ronda": "Casino",
    "Hogar del Pensionista": "Hogar",
    "La Blanca Doble": "Casa Paco",
    "Círculo Mercantil": "Círculo",
    "Amigos del Tranque": "Mesón Sur",
    "Bar Manolo": "Bar Manolo",
}
FIRST_NAMES = "Ana", "Benito", "Carmen", "Diego", "Elvira", "Fermín", "Gloria"
SURNAMES = "Gil", "Paz", "Roca", "Soler", "Vidal", "Luna", "Mora", "Nieto"
ROSTER = "Equipo;Jugador;Sede\n" + "".join(
    f"{club};{name} {surname};{venue}\n"
    for (club, venue), surname in zip(VENUES.items(), SURNAMES, strict=True)
    for name in FIRST_NAMES
)
# The first Friday from 15 January. It is next year's, so that no match is overdue.
FIRST = next(day for day in (date(timezone.now().year + 1, 1, 15 + n) for n in range(7)) if day.weekday() == 4)
HOLIDAY = FIRST + timedelta(weeks=2)
READ_ROWS = "rows => rows.map(row => [...row.querySelectorAll('.name > a, .figure')].map(cell => cell.textContent))"


class OwnTally:
    """Keeps the table away from the product's ranking: 3 for a win and 1 for a draw, then game difference."""

    def __init__(self):
        self.games = {}

    def note(self, match, home, away):
        self.games[match.home.name, match.away.name] = home, away

    def rows(self):
        results = defaultdict(list)
        for (home, away), (for_home, for_away) in self.games.items():
            results[home].append((for_home, for_away))
            results[away].append((for_away, for_home))
        return {club: self._row(results[club]) for club in VENUES}

    def _row(self, results):
        won, lost = sum(own > other for own, other in results), sum(own < other for own, other in results)
        drawn = len(results) - won - lost
        scored, against = sum(own for own, _other in results), sum(other for _own, other in results)
        return [3 * won + drawn, len(results), won, drawn, lost, scored, against, scored - against]

    def check(self, visitor):
        visitor.reload()
        read = visitor.locator(".standings tbody tr").evaluate_all(READ_ROWS)
        shown = {name: [int(figure) for figure in figures[:8]] for name, *figures in read}
        assert shown == self.rows()
        order = [(row[0], row[7]) for row in shown.values()]
        assert order == sorted(order, reverse=True)


def press(page, name):
    button, link = (page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    with page.expect_navigation():
        button.or_(link).first.click()


def type_in(page, numbers):
    for number in numbers:
        page.keyboard.type(str(number))
        page.keyboard.press("Tab")


def matches_of(number):
    return list(Match.objects.filter(round__number=number).select_related("home", "away", "round").order_by("number"))


def games_in(match):
    """Makes up a result. One match in eleven is left at 4–4."""
    spin = (7 * match.round.number + 5 * match.home.number + match.away.number) % 11
    return (4, 4) if spin == 10 else (spin, 9 - spin)


def set_up(desk):
    press(desk, "Nuevo torneo")
    press(desk, "Liga de clubes")
    desk.fill("[name=name]", "Liga")
    press(desk, "Crear el torneo")
    desk.fill("textarea[name=text]", ROSTER)
    press(desk, "Leer la lista")
    press(desk, "Importar los equipos")
    press(desk, "Hacer el calendario")
    desk.get_by_label("Primera fecha").fill(FIRST.isoformat())
    desk.get_by_label("Hora", exact=True).fill("20:30")
    desk.get_by_label("Excepto estas fechas").fill(f"{HOLIDAY.day}/{HOLIDAY.month}")
    press(desk, "Guardar el calendario")


def by_phone(desk, matches, tally):
    """Types the boxes of these matches, on their round's page."""
    desk.goto(f"{desk.site}/desk/liga/rounds/{matches[0].round.number}/results/")
    for match in matches:
        desk.locator(f"#result-{match.pk} .games-boxes input").first.focus()
        type_in(desk, games_in(match))
        tally.note(match, *games_in(match))
    press(desk, "Guardar los resultados")


def eight_numbers_and_one_button(desk, matches, tally):
    press(desk, "Jornadas")
    press(desk, "Anotar resultados en partidas")
    desk.locator(".games-boxes input").first.focus()
    type_in(desk, [games for match in matches for games in games_in(match)])
    press(desk, "Guardar los resultados")
    for match in matches:
        tally.note(match, *games_in(match))


def by_captains(phone, visitor, match, tally):
    phone.goto(f"{phone.site}/team/{match.home.link_key}/")
    press(phone, "Anotar el resultado en partidas")
    phone.get_by_label(f"Partidas ganadas por {match.home}").fill("6")
    phone.get_by_label(f"Partidas ganadas por {match.away}").fill("3")
    press(phone, "Guardar el resultado")
    # It counts for nothing until the visitors agree.
    tally.check(visitor)
    phone.goto(f"{phone.site}/team/{match.away.link_key}/")
    press(phone, "Confirmar 6–3")
    tally.note(match, 6, 3)


def by_full_sheet(desk, match, tally):
    """The home pairs win the first seven games."""
    press(desk, "Jornadas")
    press(desk, "Anotar las actas completas")
    games = list(match.games.order_by("rotation", "table"))
    desk.focus(f"#home-{games[0].pk}")
    desk.keyboard.type("203\n150\n" * 7 + "90\n211\n" * 2)
    expect(desk.locator("#grid li[data-state=saved]")).to_have_count(9)
    tally.note(match, 7, 2)


def open_match(desk, match):
    desk.goto(f"{desk.site}/desk/liga/rounds/{match.round.number}/")
    with desk.expect_navigation():
        desk.locator(f"#at-desk-{match.pk} > a").click()


def put_off(desk, match):
    open_match(desk, match)
    desk.get_by_label("El encuentro está aplazado").check()
    press(desk, "Guardar el encuentro")


def award_to_the_visitors(desk, match, tally):
    open_match(desk, match)
    desk.locator("#award").get_by_label(match.away.name).check()
    desk.locator("#award").get_by_label("Motivo").fill("Alineación indebida")
    press(desk, "Adjudicar el encuentro")
    tally.note(match, 0, 9)


def suspend_and_be_refused(desk, phone, match):
    player, reserve = match.home.lineup[0], match.home.lineup[6]
    press(desk, "Equipos")
    press(desk, match.home.name)
    expect(desk.get_by_label("Sede")).to_have_value(VENUES[match.home.name])
    press(desk, "Suspender a un jugador")
    desk.get_by_label("Jugador").select_option(label=player.name)
    desk.get_by_label("Desde la jornada").fill(str(match.round.number))
    desk.get_by_label("Motivo").fill("Insultos")
    press(desk, "Suspender al jugador")

    phone.goto(f"{phone.site}/team/{match.home.link_key}/matches/{match.pk}/")
    phone.get_by_text(f"Alineación de {match.home}").click()
    phone.select_option("[name=home_1]", str(player.pk))
    press(phone, "Guardar")
    expect(phone.locator(".errorlist").first).to_contain_text(player.name)
    phone.select_option("[name=home_1]", str(reserve.pk))
    press(phone, "Guardar")
    assert {game.seat_0 for game in match.games.filter(home_pair=1)} == {reserve}


def test_a_season_of_eight_clubs(site, open_page):
    desk = open_page(site, viewport=LAPTOP, signed_in=True, locale="es", timezone_id="Europe/Madrid")
    phone, tally = open_page(locale="es"), OwnTally()
    desk.site = phone.site = site

    set_up(desk)
    league = Tournament.objects.get()
    fridays = [FIRST + timedelta(weeks=week) for week in range(15) if week != 2]
    for number, friday in enumerate(fridays, 1):
        matches = matches_of(number)
        assert {f"{match.when.astimezone(league.zone):%F %R}" for match in matches} == {f"{friday} 20:30"}
        assert [match.where for match in matches] == [VENUES[match.home.name] for match in matches]
        assert len({match.where for match in matches}) == 4
    visitor = open_page(f"{site}/t/liga/", locale="es")

    eight_numbers_and_one_button(desk, matches_of(1), tally)
    tally.check(visitor)

    reported, on_paper, phoned, late = matches_of(2)
    by_captains(phone, visitor, reported, tally)
    by_full_sheet(desk, on_paper, tally)
    by_phone(desk, [phoned], tally)
    expect(desk.locator("#round-actions")).to_contain_text("Encuentros jugados: 3 de 4")
    put_off(desk, late)
    tally.check(visitor)
    expect(visitor.locator("#pending li")).to_have_count(1)
    expect(visitor.locator("#pending")).to_contain_text(str(late))

    award_to_the_visitors(desk, on_paper, tally)
    tally.check(visitor)
    assert [game.score for game in on_paper.games.all()].count((203, 150)) == 7
    suspend_and_be_refused(desk, phone, matches_of(3)[0])

    for number in range(3, 15):
        by_phone(desk, matches_of(number), tally)
        tally.check(visitor)
        if number == 5:
            by_phone(desk, [late], tally)
            tally.check(visitor)
            expect(visitor.locator("#pending")).to_have_count(0)

    assert {row[1] for row in tally.rows().values()} == {14}
    champion = max(VENUES, key=lambda club: (tally.rows()[club][0], tally.rows()[club][7]))
    press(desk, "Jornadas")
    press(desk, "Terminar la liga")
    visitor.reload()
    expect(visitor.locator(".champion")).to_contain_text(champion)
    table = visitor.locator("#table-0")
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    assert (overflows(visitor), serious_faults(visitor)) == (False, [])
