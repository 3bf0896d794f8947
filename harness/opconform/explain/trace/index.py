"""An element of a tensor, as people name it."""

import re

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import AXIS_NAMES, FEATURE_LAYOUTS, Shape, Tensor
from opconform.errors import UserError, suggestion
from opconform.ops.describe import output_names
from opconform.ops.reads import Element

_NAMED = re.compile(r"([a-z]\w*)\s*(\[.*)")
_PART = re.compile(r"(?:([a-z]+)\s*[=:]?\s*)?(-?[0-9]{1,18})(?:\s*,\s*|\s+|$)")


def parse_element(text: str, case: Case) -> Element:
    """Read `0,1,2,3`, `[0, 1, 2, 3]`, `batch=0,row=1,...`, `[batch 0, row 1, ...]` or a flat index.

    An output's name may come first, as in `indices[0, 1]`. Without one, the element is of the first output.
    """
    names, index = output_names(case), text.lower().strip()
    name, index = (named[1], named[2]) if (named := _NAMED.fullmatch(index)) else (names[0], index)
    try:
        if name == ops.operator(case.op).outputs[0].name:  # messages call a lone one just the output
            name = names[0]
        if name not in names:
            raise UserError(f"the case has no output '{name}'; {suggestion(name, names)}")
        position = names.index(name)
        return Element(position, _index(index.strip("[]()").strip(), case.outputs[position]))
    except UserError as error:
        raise UserError(f"--at '{text}': {error}") from None


def _index(text: str, y: Tensor) -> Shape:
    names = [AXIS_NAMES[axis] for axis in y.layout or ""] if y.layout in FEATURE_LAYOUTS else []
    parts = [(name, int(number)) for name, number in _PART.findall(text)]
    numbers = [number for name, number in parts if not name]
    if _PART.sub("", text) or len(numbers) not in (0, len(parts)):
        raise UserError(f"that is no index; {_forms(y, names)}")
    if parts and not numbers:
        numbers = _in_order(parts, names, y)
    elif len(numbers) == 1 != len(y.shape):
        _require_within(numbers[0], y.size, "a flat index")
        return tuple(map(int, np.unravel_index(numbers[0], y.shape)))
    elif len(numbers) != len(y.shape):
        raise UserError(f"the output has shape {list(y.shape)}; {_forms(y, names)}")
    for axis, (number, length) in enumerate(zip(numbers, y.shape, strict=True)):
        _require_within(number, length, names[axis] if names else f"axis {axis}")
    return tuple(numbers)


def _in_order(parts: list[tuple[str, int]], names: list[str], y: Tensor) -> list[int]:
    """An axis of length 1 may be left out."""
    if not names:
        raise UserError(f"this output's axes have no names; {_forms(y, names)}")
    given: dict[str, int] = {}
    for name, number in parts:
        if name not in names:
            raise UserError(f"the output has no axis '{name}'; {suggestion(name, names)}")
        if name in given:
            raise UserError(f"{name} is given twice; remove one")
        given[name] = number
    if missing := [name for name, length in zip(names, y.shape, strict=True) if length > 1 and name not in given]:
        raise UserError(f"also give {' and '.join(missing)}")
    return [given.get(name, 0) for name in names]


def _require_within(number: int, length: int, what: str) -> None:
    if not 0 <= number < length:
        raise UserError(f"{what} runs from 0 to {length - 1}, so {number} is outside the output")


def _forms(y: Tensor, names: list[str]) -> str:
    last = [length - 1 for length in y.shape]
    named = ",".join(f"{name}={number}" for name, number in zip(names, last, strict=False))
    forms = dict.fromkeys(filter(None, [",".join(map(str, last)), named, str(y.size - 1)]))
    return f"the last element, for example, is {' or '.join(forms)}"
