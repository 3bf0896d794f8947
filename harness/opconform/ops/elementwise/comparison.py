"""Comparisons of two operands, each with a quantization of its own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.comparison import COMPARED_VALUE
from opconform.arithmetic.limits import SUBNORMALS
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules, via_float
from opconform.ops.elementwise import Binary, operands_swapped
from opconform.ops.features import NUMBER, Features, Values
from opconform.ops.misreadings import Edit
from opconform.ops.signature import Operand, Output, Quantized

_SCALE_LIMIT = 2**16  # so that a real value in 256ths has at most 32 bits


class Comparison(Binary):
    outputs = (Output(quantized=Quantized.NEVER, types=("bool",)),)
    types: tuple[str, ...] = ("float32", *rules.QUANTIZED, "int16", "int32", "int64", "float16", "bfloat16")
    holds: Callable[[Array, Array], Array]

    def check(self, case: Case) -> None:
        for position, x in enumerate(case.inputs):
            if x.scales[0] >= _SCALE_LIMIT:
                raise InvalidCase(f"{self.name} takes scales below {_SCALE_LIMIT}", "inputs", position, "scale")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        (a, b), value = case.inputs, arithmetic[COMPARED_VALUE]
        if a.is_quantized:
            return np.asarray(self.holds(value(a, b, arithmetic), value(b, a, arithmetic)))
        return np.asarray(self.holds(a.wide, b.wide))

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        a = case.inputs[0]
        return (COMPARED_VALUE, RESCALE) if a.is_quantized else (SUBNORMALS,) if a.is_float else ()

    def in_floats(self, case: Case) -> Case | None:
        return via_float.dequantized(case) if case.inputs[0].is_quantized else None

    def propagated_error(self, case: Case, errors: Sequence[Floats]) -> Floats:
        """Operands that are nearer than their errors may compare either way, unless both are dequantized alike."""
        (a, b), (of_a, of_b) = (x.wide for x in case.inputs), errors
        return np.asarray((np.abs(a - b) <= of_a + of_b) & ((a != b) | (of_a != of_b)), np.float64)

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features({"b_scale": NUMBER}, _second_scale)]

    def misreadings(self) -> Mapping[str, Edit]:
        own = {"the operands are swapped": operands_swapped, "the stored values are compared": _one_quantization}
        return {**super().misreadings(), **own}


class Less(Comparison):
    name = "less"
    summary = "a < b"
    holds = np.less


class LessEqual(Comparison):
    name = "less_equal"
    summary = "a ≤ b"
    aliases = ("lessorequal",)
    holds = np.less_equal


class Greater(Comparison):
    name = "greater"
    summary = "a > b"
    holds = np.greater


class GreaterEqual(Comparison):
    name = "greater_equal"
    summary = "a ≥ b"
    aliases = ("greaterorequal",)
    holds = np.greater_equal


class Equal(Comparison):
    name = "equal"
    summary = "a = b"
    inputs = (Operand("a"), Operand("b", redraw=lambda case: _often_equal(*case.inputs)))
    types = (*Comparison.types, "bool")
    holds: Callable[[Array, Array], Array] = np.equal


class NotEqual(Equal):
    name = "not_equal"
    summary = "a ≠ b"
    holds = np.not_equal


def _often_equal(a: Tensor, b: Tensor) -> Array:
    """Give every third element of b the value of one of a that it meets. Wide random values are never equal."""
    if b.is_quantized or b.dtype == "bool":
        return b.values
    shape = np.broadcast_shapes(a.shape, b.shape)
    places = np.broadcast_to(np.arange(b.size).reshape(b.shape), shape)
    _, first_meeting = np.unique(places, return_index=True)
    values = b.values.flatten()
    values[1::3] = np.broadcast_to(a.values, shape).ravel()[first_meeting[1::3]]
    return values.reshape(b.shape)


def _second_scale(case: Case) -> Values:
    b = case.inputs[1]
    return {"b_scale": float(b.scales[0])} if b.is_quantized else {}


def _one_quantization(case: Case) -> Iterator[Case]:
    if case.inputs[0].is_quantized:
        yield replace(case, inputs=tuple(replace(x, scale=0.5, zero_point=0) for x in case.inputs))


OPERATORS = (Less(), LessEqual(), Greater(), GreaterEqual(), Equal(), NotEqual())
