"""A flatbuffer, put together from pieces that are right wherever they lie, since all their offsets are relative.

Python's flatbuffers library takes four times as long to pack a small model.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

ALIGNMENT = 16  # of every piece and of a vector's elements; kernels read constants in place
_WORD = 4


class Piece(NamedTuple):
    content: bytes  # a multiple of ALIGNMENT long
    entry: int  # where an offset to it must point


def vector(elements: bytes, count: int) -> Piece:
    """Make a vector of packed elements. A zero byte always follows, as a string needs."""
    head = struct.pack("<12xI", count)
    return Piece(b"".join([head, elements, bytes(ALIGNMENT - len(elements) % ALIGNMENT)]), len(head) - _WORD)


def string(text: str) -> Piece:
    content = text.encode()
    return vector(content, len(content))


def numbers(code: str, values: Sequence[float]) -> Piece:
    """Make a vector of numbers. `code` is their type, as `struct` names it."""
    return vector(struct.pack(f"<{len(values)}{code}", *values), len(values))


def tables(items: Sequence[Piece]) -> Piece:
    return Piece(_words(b"", [len(items), *items]), 0)


class TableType:
    """A table of a schema, by the names of its fields in order. Calling it makes a table of some of them.

    Each field takes a word, of which a narrower integer is the first bytes.
    """

    def __init__(self, names: str) -> None:
        self._names = names.split()
        self._vtables: dict[tuple[str, ...], bytes] = {}

    def __call__(self, **fields: int | Piece) -> Piece:
        present = tuple(fields)
        if present not in self._vtables:
            self._vtables[present] = _vtable([self._names.index(name) for name in present])
        vtable = self._vtables[present]
        return Piece(_words(vtable, [len(vtable), *fields.values()]), len(vtable))

    def vtable_offset(self, name: str) -> int:
        """Where a field's entry lies in a vtable, after the two sizes."""
        return 2 * (2 + self._names.index(name))


def file(root: Piece, identifier: bytes) -> bytes:
    return _words(b"", [root, int.from_bytes(identifier, "little")])


def piece_of(file: bytes) -> Piece:
    """The root of a flatbuffer that the library made."""
    return Piece(file + bytes(-len(file) % ALIGNMENT), int.from_bytes(file[:_WORD], "little"))


def _vtable(ids: Sequence[int]) -> bytes:
    """Its own size, the table's, and each field's place in the table; 0 for one that is left out."""
    places = [_WORD * (1 + ids.index(id)) if id in ids else 0 for id in range(max(ids, default=-1) + 1)]
    vtable = struct.pack(f"<{2 + len(places)}H", 2 * (2 + len(places)), _WORD * (1 + len(ids)), *places)
    return vtable + bytes(-len(vtable) % _WORD)


def _words(head: bytes, values: Sequence[int | Piece]) -> bytes:
    """After `head`, a word for each value: the integer, or the offset to the piece. The pieces follow."""
    padding = -(len(head) + _WORD * len(values)) % ALIGNMENT
    ahead = _WORD * len(values) + padding  # from this word to the next piece
    words, contents = [], []
    for value in values:
        if isinstance(value, Piece):
            words.append(ahead + value.entry)
            contents.append(value.content)
            ahead += len(value.content)
        else:
            words.append(value)
        ahead -= _WORD
    return b"".join([head, struct.pack(f"<{len(words)}I{padding}x", *words), *contents])
