"""How an operator says which inputs one of its output elements reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from opconform.core.numbers import plus, stored
from opconform.core.result.tensor_diff import AxisWindow
from opconform.core.tensor import Shape, Tensor

Cells = tuple[str, ...]
Line = tuple[str, str]  # a label and its text


class Element(NamedTuple):
    output: int  # which of the case's outputs
    at: Shape


@dataclass(frozen=True)
class Place:
    """Where an output element lies in the arrays that the operator works on, which need not have the output's shape."""

    shape: Shape
    index: Shape

    def of(self, values: Any) -> Any:
        """Take the element's own value from an array that broadcasts to the working shape, else None."""
        if not isinstance(values, np.ndarray | np.generic | int | float):
            return None
        try:
            return np.broadcast_to(values, self.shape).item(self.index)
        except ValueError:
            return None


@dataclass(frozen=True)
class Reads:
    table: Sequence[Cells] = ()  # headings first; the last column holds notes
    lines: Sequence[Line] = ()


class Footprint(NamedTuple):
    axes: tuple[AxisWindow, ...]  # one for each axis of the first input
    pad_mode: str
    pad_value: float


def value_line(name: str, x: Tensor, at: Shape) -> Line:
    """Describe one element of an input, with its quantization."""
    value = x.wide.item(at)
    scale, zero_point = (np.broadcast_to(each, x.shape).item(at) for each in x.quantization.per_element(x.shape))
    offset = f", less the zero point {zero_point} is {value - zero_point}" if zero_point else ""
    return f"{name}{list(at)}", stored(value) + offset + (f", scale {stored(float(scale))}" if x.is_quantized else "")


def less_zero_point(zero_point: int, value: float | None = None) -> Cells:
    """A cell, or the heading, of a column that is there only if the zero point is not 0."""
    if not zero_point:
        return ()
    return (f"{plus(-zero_point)} (zero point)" if value is None else stored(value - zero_point),)


def unravel(flat: int, shape: Shape) -> Shape:
    return tuple(int(i) for i in np.unravel_index(flat, shape))
