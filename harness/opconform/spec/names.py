"""The operators that a file lists, and the name of its spec for each. Ids and goldens go by these names."""

import re
from collections.abc import Sequence
from pathlib import Path

from opconform import ops
from opconform.errors import InvalidCase, UserError
from opconform.spec.document import MAX_BYTES, Node, listed, load_document

# `op:` with anything but a bare word after it. Other files need no parsing to know their one name.
_MAY_LIST_OPERATORS = re.compile(rb"""op["']?\s*:\s*[^\sa-z]""")


def name_operators(node: Node) -> dict[str, Node]:
    """Each entry of `op`, by the name of its spec.

    The first operator has the file's name, so adding another changes no id. With `op: [add, sub]`,
    `add_lengths.yaml` holds `add_lengths` and `sub_lengths`, and `lengths.yaml` holds `lengths` and `sub_lengths`.
    """
    entries = _entries_by_operator(node)
    stem, (first, *others) = node.path.stem, entries
    mentions = _mentions(stem, list(entries))
    if mentions and first not in mentions:
        raise node.error(
            f"the file is named for {next(iter(mentions))}, but its name goes to the first operator, {first}; "
            "change the order, or rename the file"
        )
    before, after = mentions.get(first, ("", f"_{stem}"))
    return {stem: entries[first]} | {f"{before}{other}{after}": entries[other] for other in others}


def _entries_by_operator(node: Node) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    for entry in listed(node):
        if not isinstance(entry.value, str):
            raise entry.error(f"op is {node.quote()}; it takes an operator's name, or a list of names")
        try:
            name = ops.operator(entry.value).name
        except InvalidCase as error:
            raise entry.error(str(error)) from None
        if name in entries:
            raise entry.error(f"op lists {name} twice, as {entries[name].quote()} and {entry.quote()}; keep one")
        entries[name] = entry
    if not entries:
        raise node.error("op is an empty list; name an operator, as `opconform list operators` shows them")
    return entries


def _mentions(stem: str, operators: Sequence[str]) -> dict[str, tuple[str, str]]:
    """For each operator that is a word of the stem, the text before and after it."""
    longest_first = sorted(operators, key=len, reverse=True)  # `add_n` is no mention of `add`, if both are listed
    words = "|".join(f"({re.escape(name)})" for name in longest_first)
    mentions: dict[str, tuple[str, str]] = {}
    for match in re.finditer(rf"(?<![^\W_])(?:{words})(?![^\W_])", stem, re.IGNORECASE):
        operator = next(name for name, found in zip(longest_first, match.groups(), strict=True) if found)
        mentions.setdefault(operator, (stem[: match.start()], stem[match.end() :]))
    return mentions


def names_in(path: Path) -> list[str]:
    """The names of a file's specs, found without checking it. A faulty file has just its own: reading it says why."""
    try:
        if not path.is_file():  # a pipe can be read only once
            return [path.stem]
        with path.open("rb") as file:
            text = file.read(MAX_BYTES).replace(b"\0", b"").lower()  # the zero bytes are UTF-16's
        if not _MAY_LIST_OPERATORS.search(text):
            return [path.stem]
        return list(name_operators(load_document(path).fields("a spec")["op"]))
    except (OSError, KeyError, UserError):
        return [path.stem]


def files_by_name(files: Sequence[Path]) -> dict[str, Path]:
    """The file that holds each spec. No two may hold specs of one name."""
    found: dict[str, Path] = {}
    for path in files:
        for name in names_in(path):
            if (other := found.setdefault(name, path)) != path:
                raise UserError(
                    f"{path} and {other} would give their cases the same ids, as both hold a spec called {name}; "
                    "rename one of them, or take the operator out of its list"
                )
    return found
