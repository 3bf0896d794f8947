"""Writing Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from opconform.text import counted, printable

# An underscore within a word is no emphasis. `@` and `#` would mention people and issues in a comment.
_SPECIAL = re.compile(r"[\\`*\[\]<>&|~$@#]|(?<![^\W_])_|_(?![^\W_])")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])(?=[ -]|$)")


def text(words: str) -> str:
    """One line that renders as written."""
    escaped = _SPECIAL.sub(lambda match: "\\" + match[0], printable(" ".join(words.split())))
    return _LIST_MARKER.sub(r"\1\\\2", escaped)


def url(address: str) -> str:
    return quote(address, safe=":/?#&=%+@,;") if address.startswith(("https://", "http://")) else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are Markdown already."""
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (header, ["---"] * len(header), *rows))


def clipped(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


def brief(words: str, most: int = 400) -> str:
    """As `text`, cut to a length. A character grows to six bytes at most."""
    return text(clipped(words, most))


def fenced(code: str, language: str = "") -> str:
    """A code block whose fence is longer than any run of backticks in it."""
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}{language}\n{printable(code).rstrip()}\n{fence}\n"


def fenced_within(room: int, code: str, language: str, noun: str) -> str:
    """Whole or not at all: half a command or spec would mislead."""
    block = fenced(code, language)
    return block if size(block) <= room else left_out(1, noun)


def size(markdown: str) -> int:
    return len(markdown.encode())


def fitting(blocks: Iterable[str], room: int) -> list[str]:
    """The first blocks, as many as fit in `room` bytes with a line break after each."""
    kept = []
    for block in blocks:
        if (room := room - size(block) - 1) < 0:
            break
        kept.append(block)
    return kept


def left_out(count: int, noun: str) -> str:
    return f"*Left out for room: {counted(count, noun)}. See the HTML report.*\n" if count else ""


def bullets(items: Sequence[str], room: int, noun: str) -> str:
    """Items are plain text."""
    kept = fitting((f"- {brief(item)}\n" for item in items), room)
    return paragraphs("".join(kept), left_out(len(items) - len(kept), noun))


def paragraphs(*blocks: str) -> str:
    """Each block ends with a line break."""
    return "\n".join(filter(None, blocks))


def aligned(rows: Sequence[Sequence[str]], words: int) -> list[str]:
    """Lay out a table as plain lines: so many columns of words to the left, and then numbers to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "   ".join(cell.ljust(widths[i]) if i < words else cell.rjust(widths[i]) for i, cell in enumerate(row))
        for row in rows
    ]
