"""shape and broadcast_args: operators whose result is a shape."""

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.base import Operator
from opconform.ops.elementwise import broadcast_shape
from opconform.ops.movement import EVERY_TYPE
from opconform.ops.reads import Element, Place, Reads
from opconform.ops.signature import Operand, Output, Quantized

_INDEX_TYPES = ("int32", "int64")


class ShapeOf(Operator):
    name = "shape"
    summary = "the length of each axis of x"
    outputs = (Output(quantized=Quantized.NEVER, types=_INDEX_TYPES, exact=True),)
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)

    def output_shape(self, case: Case) -> Shape:
        return (len(case.inputs[0].shape),)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.array(case.inputs[0].shape, np.int64)

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        return Reads(lines=[("length of", f"axis {element.at[0]} of x")])


def _lengths(case: Case) -> tuple[int, int]:
    return 1, 2**31 - 1


def _some_ones(case: Case) -> Array:
    """Make about a third of a's lengths 1."""
    a = case.inputs[0].wide
    return np.where(a % 3, a, 1)


def _lengths_that_fit(case: Case) -> Array:
    """Where a has a length above 1, make b's the same, or 1."""
    a, b = _aligned(case)
    return np.where(b % 3, np.where(a == 1, b, a), 1)[-case.inputs[1].size :]


class BroadcastArgs(Operator):
    name = "broadcast_args"
    summary = "the shape that the shapes a and b broadcast to"
    inputs = (
        Operand("a", Quantized.NEVER, values=_lengths, redraw=_some_ones),
        Operand("b", Quantized.NEVER, values=_lengths, redraw=_lengths_that_fit),
    )
    outputs = (Output(exact=True),)
    types = _INDEX_TYPES
    ranks = (1, 1)

    def check(self, case: Case) -> None:
        rules.require_rank(case, 1, 1, position=1)
        if all(x.data is not None for x in case.inputs):
            try:
                broadcast_shape([tuple(x.values.tolist()) for x in case.inputs])
            except InvalidCase as error:
                raise InvalidCase(str(error), "inputs", 1, "data") from None

    def output_shape(self, case: Case) -> Shape:
        return (max(x.size for x in case.inputs),)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.asarray(np.maximum(*_aligned(case)))

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        return Reads(lines=[(name, str(x[element.at])) for name, x in zip("ab", _aligned(case), strict=True)])

    def suits_fuzzing(self, case: Case) -> bool:
        return case.output.size <= 2 * rules.MAX_RANK


def _aligned(case: Case) -> list[Array]:
    """Both shapes, with ones before the shorter."""
    return [np.pad(x.wide, (case.output.size - x.size, 0), constant_values=1) for x in case.inputs]


OPERATORS = (ShapeOf(), BroadcastArgs())
