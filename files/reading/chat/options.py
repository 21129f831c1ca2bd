"""Lists what each line of a chat could mean. The costs are on the scale of `line_costs`."""

from collections.abc import Iterator

from files.reading.chat.line_costs import ABSURD, SURPRISING, LineCosts
from files.reading.chat.lines import Option
from files.reading.names import HYPHEN, names_in
from files.reading.notes import Name, is_a_club, is_known_note, name_and_note
from files.reading.roster_lines import Meaning


def options_of(costs: LineCosts, at: int) -> list[Option]:
    return [*_as_heading(costs, at), *_as_players(costs, at), Option(Meaning.NOTE, costs.as_note(at))]


def _as_heading(costs: LineCosts, at: int) -> Iterator[Option]:
    line, size = costs.lines[at], costs.size
    meaning = Meaning.CLUB if size == 1 else Meaning.TEAM
    title = name_and_note(line.title or line.text, any_brackets=True)
    if line.label == "club" and line.text:
        yield Option(Meaning.CLUB, 0, Name(line.text))
    elif line.label == "pair" and not line.text:
        yield Option(meaning, 0 if size == 2 else ABSURD)
    elif line.title:
        # “Sol: Ana y Luis” is a team, but “Cuota: Gratis” is likelier none.
        over_one_name = 1.5 if size == 1 else 3.5
        for cost, names in _partings(costs, at):
            yield Option(meaning, cost + 2 * line.talk + (0 if len(names) > 1 else over_one_name), title, names)
    elif line.label in ("team", "pair") and line.text:
        if line.label == "team" or (size == 2 and len(line.possible_names) == 1):
            yield Option(meaning, 0, title if title.text else Name(line.text))
    elif not line.label and any(map(str.isalnum, line.text)):
        cost = costs.as_heading(at)
        yield Option(meaning, cost, title if title.text else Name(line.text))
        # A heading over several pairs is their club.
        if size == 2 and not line.talk and cost <= 1 and (is_a_club(line.text) or costs.pairs_have_headings):
            yield Option(Meaning.CLUB, cost + (1 if is_a_club(line.text) else 2.5), Name(line.text))


def _as_players(costs: LineCosts, at: int) -> Iterator[Option]:
    line, size = costs.lines[at], costs.size
    if line.title or line.label in ("team", "club"):
        return
    for cost, names in _partings(costs, at):
        cost += costs.as_players(at)
        if line.stands_out:
            cost += 1 if len(names) == size == 2 else 4
        if line.is_reserve or all(name.is_reserve for name in names):
            yield Option(Meaning.PLAYER if size == 1 else Meaning.RESERVE, cost, names=names)
            continue
        yield Option(Meaning.PLAYER, cost, names=names)
        # The names may also begin an entry that has no name of its own.
        if size == 2:
            is_crowded = sum(not name.is_reserve for name in names) > 2
            yield Option(Meaning.ENTRY, cost + SURPRISING * is_crowded, names=names)
        elif size != 1:
            yield Option(Meaning.ENTRY, cost + (SURPRISING if len(names) == size else 5), names=names)


def _partings(costs: LineCosts, at: int) -> Iterator[tuple[float, tuple[Name, ...]]]:
    """Yields the ways in which the line's names can be told apart, each with its cost."""
    sure, possible, size = tuple(costs.lines[at].names), tuple(costs.lines[at].possible_names), costs.size
    if not (sure and possible):
        return
    if len(sure) == len(possible):
        yield 0, sure
    elif _likely_parts_further(costs, at):
        yield from ((2.5, sure), (0, possible))
    else:
        yield from ((0, sure), (0.5 if size else 2, possible))
    *names, last = possible
    if names and names[0].text[0].isupper() and last.text.islower() and not is_known_note(last.text):
        # “Ana Gil - trae la mesa”
        yield (2 if size == 2 and len(names) == 1 else -0.5), (*names[:-1], names[-1].with_note(last.text))
    elif not names and size == 2 and len(halves := HYPHEN.split(last.text)) == 2:
        # “Chelo-Papo”
        yield 1.5, tuple(names_in(halves, any_brackets=True))


def _likely_parts_further(costs: LineCosts, at: int) -> bool:
    """Tells whether a comma or a “y” parts two players, as it does not in “Gil, Ana” or “Ortega y Gasset”."""
    line = costs.lines[at]
    if all(" " in name.text for name in line.possible_names):
        return True
    if len(line.names) > 1:
        return "," in line.text
    is_among_pairs = any(len(neighbour.names) == 2 for neighbour in costs.lines[max(at - 1, 0) : at + 2])
    return is_among_pairs or costs.size == 1 or (costs.size == 2 and "," not in line.text)
