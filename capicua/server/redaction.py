"""Takes out of a text whatever would let its reader in: codes, keys, tokens and passwords."""

import re

HIDDEN = "[hidden]"
# The piece of a route after which comes a code or a key. A test compares this with the routes.
BEFORE_A_SECRET = (
    "setup",
    "join",
    "p",
    "pads",
    "team",
    "team-links",
    "play",
    "seats",
    "practice",
    "entry",
    "entry-links",
)
TABLE_CODE_HALF = "[34679CDFHJKMNPRTWX]{4}"

_SLASH = "(?:/|%2F)"
# By its place. This also finds a code that is mistyped, and so nearly right.
_IN_AN_ADDRESS = re.compile(rf"({_SLASH}(?:{'|'.join(BEFORE_A_SECRET)}){_SLASH})(?!<)[^/\s'\"]+", re.I)
_AFTER_A_LABEL = re.compile(r"(://[^\s/:@]*:(?=\S*@))\S*(?=@)|(\bpassword=)\S+|(\bDETAIL: ).*", re.I)
_BY_ITS_SHAPE = re.compile(
    rf"""
      \b{TABLE_CODE_HALF}[ -]?{TABLE_CODE_HALF}\b
    | [a-z0-9]{{32,}}                             # a token, a seat's key, an invitation, a session
    | (?<![\w-])[\w-]{{21}}(?-i:[AQgw])(?![\w-])  # a team's key: 16 bytes in Base64
    """,
    re.I | re.X,
)


def redacted(text: str) -> str:
    return "\n".join(line if _names_a_source_file(line) else _redacted_line(line) for line in text.split("\n"))


def _names_a_source_file(line: str) -> bool:
    return bool(re.fullmatch(r'[ |]+File "[^"]+", line \d+, in \S+', line))


def _redacted_line(line: str) -> str:
    line = _IN_AN_ADDRESS.sub(rf"\1{HIDDEN}", line)
    # PostgreSQL's DETAIL quotes whole rows.
    line = _AFTER_A_LABEL.sub(rf"\1\2\3{HIDDEN}", line)
    return _BY_ITS_SHAPE.sub(HIDDEN, line)
