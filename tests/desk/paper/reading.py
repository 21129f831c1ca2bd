"""Reads a page as its reader would."""

import re

from tests.scoring.reading import words


def rows_of(html):
    """The cells of each row of a table's body."""
    bodies = "".join(re.findall(r"<tbody.*?</tbody>", html, re.DOTALL))
    rows = re.findall(r"<tr.*?</tr>", bodies, re.DOTALL)
    return [[words(cell) for cell in re.findall(r"<t[dh][ >].*?</t[dh]>", row, re.DOTALL)] for row in rows]
