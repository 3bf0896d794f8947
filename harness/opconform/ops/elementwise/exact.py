"""Operators of one operand whose float results are exact: signs, whole numbers, logical_not and zeros_like."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.limits import CLAMP, SUBNORMALS
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.elementwise import Elementwise
from opconform.ops.signature import Operand, Output, Quantized

_FLOATS = ("float32", "float16", "bfloat16")


class Exact(Elementwise):
    """Plain integers keep their low bits, so the least value of a type is its own negative."""

    function: Callable[..., Any]  # one of numpy's
    inputs = (Operand("x", Quantized.NEVER),)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.asarray(self.function(case.inputs[0].wide)).astype(case.output.dtype)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (SUBNORMALS,) if case.output.is_float else ()


class Neg(Exact):
    name = "neg"
    summary = "−x"
    function = staticmethod(np.negative)
    types = (*_FLOATS, "int8", "int16", "int32", "int64")


class Abs(Exact):
    name = "abs"
    summary = "x without its sign"
    function = staticmethod(np.abs)
    inputs = (Operand("x"),)
    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", "quantized int8", "quantized int16", "int16", "int32")

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if not x.is_quantized:
            return super().reference(case, arithmetic)
        scaled = arithmetic[RESCALE](np.abs(x.minus_zero_point), self.multipliers(case, arithmetic), y.zero_points)
        return self.activate(scaled, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return arithmetic[MULTIPLIER](case.inputs[0].scales, 1.0, case.output.scales)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (RESCALE, MULTIPLIER, CLAMP) if case.output.is_quantized else super().steps(case)

    def real(self, case: Case) -> Floats:
        return np.abs(super().real(case))


class Floor(Exact):
    name = "floor"
    summary = "the nearest whole number that is not above x"
    function = staticmethod(np.floor)
    types = _FLOATS
    real_range = 6.0  # `values: ties` then gives the multiples of 1.5


class Ceil(Floor):
    name = "ceil"
    summary = "the nearest whole number that is not below x"
    function = staticmethod(np.ceil)


class Round(Floor):
    name = "round"
    summary = "the nearest whole number, ties to even"
    function = staticmethod(np.rint)


class LogicalNot(Exact):
    name = "logical_not"
    aliases = ("not",)
    summary = "true where x is false"
    function = staticmethod(np.logical_not)
    types = ("bool",)


class ZerosLike(Exact):
    name = "zeros_like"
    summary = "zeros of x's type and shape"
    function = staticmethod(np.zeros_like)
    types = ("float32", "int8", "int32", "int64")


OPERATORS = (Abs(), Neg(), Floor(), Ceil(), Round(), LogicalNot(), ZerosLike())
