"""Attributes by name, as every operator has them. The kind of each follows from its value alone."""

import struct
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from opconform.formats.c.params.fields import (
    ATTRIBUTE,
    KINDS,
    MAX_ATTRIBUTES,
    MAX_INTEGERS,
    MAX_REALS,
    WORDS_BYTES,
    Packer,
    name_bytes,
    require_room,
    text_bytes,
)

_INTEGER = (int, np.integer, np.bool_)
_NUMBER = (*_INTEGER, float, np.floating)
_LIST = (tuple, list)


def put_attributes(packer: Packer, attrs: Mapping[str, Any]) -> None:
    """An attribute whose value is None is left out."""
    entries: list[bytes] = []
    integers: list[int] = []
    reals: list[float] = []
    words = b""
    for name, value in attrs.items():
        if value is None:
            continue
        values = value.tolist() if isinstance(value, np.ndarray) else value
        values = values if isinstance(values, _LIST) else (values,)
        kind = _kind(name, values)
        if kind == "words":
            start = len(words)
            words += b"".join(map(text_bytes, values))
        elif kind == "reals":
            start = len(reals)
            reals.extend(values)
        else:
            start = len(integers)
            integers.extend(map(int, chain(*values) if kind == "pairs" else values))
        entries.append(ATTRIBUTE.pack(name_bytes(name), KINDS[kind], len(values), start))
    require_room(len(entries), MAX_ATTRIBUTES, "attributes")
    require_room(len(integers), MAX_INTEGERS, "integers in attributes")
    require_room(len(reals), MAX_REALS, "reals in attributes")
    require_room(len(words), WORDS_BYTES, "bytes of words in attributes")
    packer.put("attribute_count", len(entries))
    packer.fields.update(
        attributes=b"".join(entries),
        integers=struct.pack(f"<{len(integers)}i", *integers),
        reals=struct.pack(f"<{len(reals)}f", *reals),
        words=words,
    )


def _kind(name: str, values: Sequence[Any]) -> str:
    kind = _kind_of_types(frozenset(map(type, values)))
    if kind is None or (kind == "pairs" and not all(map(_is_pair, values))):
        raise NotImplementedError(
            f"the C interface takes numbers, words and pairs of integers; {name} is none of these"
        )
    return kind


def _is_pair(entry: Sequence[Any]) -> bool:
    return len(entry) == 2 and isinstance(entry[0], _INTEGER) and isinstance(entry[1], _INTEGER)


@cache
def _kind_of_types(types: frozenset[type]) -> str | None:
    for kind, allowed in (("integers", _INTEGER), ("reals", _NUMBER), ("words", str), ("pairs", _LIST)):
        if all(issubclass(each, allowed) for each in types):
            return kind
    return None
