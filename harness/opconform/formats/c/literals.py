"""Text, arrays and packed parameters as C99 source."""

import math
import re
import struct
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from opconform.core.tensor import Array
from opconform.formats.c.record import as_in_c
from opconform.formats.c.source import INCLUDE

WIDTH = 120
_INDENT = "    "
_STAND_INS = {"float16": np.uint16, "bfloat16": np.uint16, "bool": np.uint8}


def string(text: str) -> str:
    """Safe in code and at the end of a `//` comment. `?` could begin a trigraph."""
    data = text.encode(errors="backslashreplace")
    return '"' + "".join(chr(b) if 32 <= b < 127 and chr(b) not in '"\\?' else f"\\{b:03o}" for b in data) + '"'


def number(value: float) -> str:
    """A float is a float32, in the fewest digits that give it back."""
    if isinstance(value, int):
        return {-(2**31): "INT32_MIN", -(2**63): "INT64_MIN"}.get(value) or str(value)
    if math.isfinite(value):
        return f"{np.float32(value)!s}f"
    return "NAN" if math.isnan(value) else "INFINITY" if value > 0 else "-INFINITY"


def array(name: str, values: Array) -> str:
    """Define a constant array. The floats that C99 lacks are given by their bits."""
    values = values.view(_STAND_INS[values.dtype.name]) if values.dtype.name in _STAND_INS else as_in_c(values)
    kind = "float" if values.dtype.kind == "f" else f"{values.dtype.name}_t"
    head, items = f"static const {kind} {name}[{values.size}] = {{", ", ".join(map(number, values.ravel().tolist()))
    if len(head) + len(items) + 2 <= WIDTH:
        return f"{head}{items}}};"
    lines = re.findall(rf"\S.{{0,{WIDTH - len(_INDENT) - 2}}},", items + ",")
    return "\n".join([head, *(_INDENT + line for line in lines), "};"])


def braces(items: Sequence[str]) -> str:
    """On one line if that is short, else on as few as fit."""
    line, room = ", ".join(items), WIDTH - 5 * len(_INDENT)
    if len(line) <= room - 20 and "\n" not in line:
        return f"{{{line}}}"
    lines: list[str] = []
    for item in items:
        if lines and "{" not in lines[-1] + item and len(lines[-1]) + len(item) < room:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{item},")
    return "{\n" + textwrap.indent("\n".join(lines), _INDENT) + "\n}"


def params(packed: bytes) -> str:
    """A designated initialiser of `opc_params`, without the fields that are 0."""
    words = (packed[at : at + 4] for at in range(0, len(packed), 4))
    return _value(_Field("opc_params", "", (), ""), words)


class _Field(NamedTuple):
    kind: str
    name: str
    lengths: tuple[int, ...]
    enum: str


def _value(field: _Field, words: Iterator[bytes]) -> str:
    """Empty if all its bytes are 0."""
    structs, enums = _header()
    if field.kind == "char":
        text = b"".join(islice(words, field.lengths[0] // 4)).rstrip(b"\0").decode()
        return text and string(text)
    if field.lengths:
        items = [_value(field._replace(lengths=field.lengths[1:]), words) for _ in range(field.lengths[0])]
        while items and not items[-1]:
            items.pop()
        zero = "{0}" if field.kind in structs or field.lengths[1:] else "0"
        return braces([item or zero for item in items]) if items else ""
    if field.kind in structs:
        members = [f".{member.name} = {text}" for member in structs[field.kind] if (text := _value(member, words))]
        return braces(members) if members else ""
    word = next(words)
    (value,) = struct.unpack("<f" if field.kind == "float" else "<i", word)
    return (enums.get(field.enum, {}).get(value) or number(value)) if any(word) else ""


_DECLARATION = r"(?:const )?(\w+) +([^;<>()]+); *(?:<(\w+)>)?"  # of data: no literal is written for a function pointer


@cache
def _header() -> tuple[Mapping[str, Sequence[_Field]], Mapping[str, Mapping[int, str]]]:
    """The structs and enums of opconform.h, read from the header itself so that the names cannot drift from it."""
    text = (INCLUDE / "opconform.h").read_text(encoding="utf-8")
    text = re.sub(
        r"/\* enum (\w+) \*/|/\*.*?\*/", lambda comment: f"<{comment[1]}>" if comment[1] else "", text, flags=re.S
    )
    macros = dict(re.findall(r"#define (\w+) (\d+)", text))

    def fields(body: str) -> Iterator[_Field]:
        for kind, declarators, enum in re.findall(_DECLARATION, body):
            for name, *lengths in (re.findall(r"\w+", declarator) for declarator in declarators.split(",")):
                yield _Field(kind, name, tuple(int(macros.get(n, n)) for n in lengths), enum)

    structs = {name: list(fields(body)) for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.S)}
    enums = {
        name: {int(value): constant for constant, value in re.findall(r"(\w+) = (\d+)", body)}
        for name, body in re.findall(r"enum (\w+) \{(.*?)\}", text, re.S)
    }
    return structs, enums
