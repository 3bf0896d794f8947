"""Writing Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from opconform.text import printable

# An underscore within a word is no emphasis. `@` and `#` would mention people and issues in a comment.
_SPECIAL = re.compile(r"[\\`*\[\]<>&|~$@#]|(?<![^\W_])_|_(?![^\W_])")


def text(words: str) -> str:
    """One line that renders as written."""
    return _SPECIAL.sub(lambda match: "\\" + match[0], printable(" ".join(words.split())))


def url(address: str) -> str:
    return quote(address, safe=":/?#&=%+@,;") if address.startswith(("https://", "http://")) else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are Markdown already."""
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (header, ["---"] * len(header), *rows))
