"""mul, add and sub: two operands, broadcast as numpy does."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.addition.common_scale import sum_multipliers
from opconform.arithmetic.floats import sum_bound
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.activation import ACTIVATION, activate, activation_steps
from opconform.ops.base import Operator, Parameter
from opconform.ops.parameters import Dimensions, choice

_AXES_OF_LENGTH_ONE = Parameter(tuple[int, ...], (), "a list of the axes of shape along which the operand has length 1")


class Elementwise(Operator):
    inputs = ("a", "b")
    attributes = {"activation": ACTIVATION}
    axes = {
        "b_shape": Parameter(Dimensions, None, "a list of lengths from 1, such as [1, 4]"),
        "a_broadcast": _AXES_OF_LENGTH_ONE,
        "b_broadcast": _AXES_OF_LENGTH_ONE,
        "constant": choice("none", "a", "b"),
    }

    def check(self, case: Case) -> None:
        a, b = case.inputs
        if (first := rules.type_name(a)) != (second := rules.type_name(b)):
            raise InvalidCase(
                f"{self.name} does not mix {first} with {second}; give both one type", "inputs", 1, "dtype"
            )
        rules.require_type(case, ("float32", "int32", *rules.QUANTIZED))
        rules.require_output_type(case, first)
        rules.require_symmetric_int16(case)
        if any(m != n and 1 not in (m, n) for m, n in zip(a.shape[::-1], b.shape[::-1], strict=False)):
            message = (
                f"shapes {list(a.shape)} and {list(b.shape)} do not broadcast; from the end, lengths must be equal or 1"
            )
            raise InvalidCase(message, "inputs", 1, "shape")

    def output_shape(self, case: Case) -> Shape:
        a, b = case.inputs
        return tuple(map(max, zip_longest(a.shape[::-1], b.shape[::-1], fillvalue=1)))[::-1]

    def sketch(self, x: Tensor, row: Mapping[str, Any]) -> tuple[Tensor, ...]:
        shapes = {"a": x.shape, "b": x.shape if row["b_shape"] is None else row["b_shape"]}
        return tuple(
            replace(x, shape=_collapse(shape, row[f"{name}_broadcast"]), constant=row["constant"] == name)
            for name, shape in shapes.items()
        )


class Mul(Elementwise):
    name = "mul"
    summary = "a · b"
    combines = "product"

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = case.inputs
        product = a.minus_zero_point * b.minus_zero_point
        if a.is_quantized:
            product = arithmetic.rescale(product, self.multipliers(case, arithmetic), case.output.zero_points)
        elif not a.is_float:
            product = arithmetic.wrap(product)
        return activate(product, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        a, b = case.inputs
        return arithmetic.multiplier(a.scales, b.scales, case.output.scales)

    def steps(self, case: Case) -> tuple[str, ...]:
        return _steps(case, quantized=("rescale", "multiplier"))

    def bound(self, case: Case) -> Floats:
        return sum_bound(1, np.abs(self.real(case)))

    def real(self, case: Case) -> Floats:
        a, b = case.inputs
        real: Floats = a.minus_zero_point * b.minus_zero_point * (a.scales * b.scales)
        return real


class Add(Elementwise):
    name = "add"
    summary = "a + b"
    combines = "sum"
    sign = 1

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = case.inputs
        if a.is_quantized:
            return activate(arithmetic.add(case, self.sign, arithmetic), case, arithmetic)
        total = a.wide + self.sign * b.wide
        return activate(total if a.is_float else arithmetic.wrap(total), case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return sum_multipliers(case, arithmetic)

    def steps(self, case: Case) -> tuple[str, ...]:
        return _steps(case, quantized=("add", "operand_rescale", "rescale", "multiplier"))

    def bound(self, case: Case) -> Floats:
        a, b = case.inputs
        return sum_bound(2, np.abs(a.wide) + np.abs(b.wide))

    def terms(self, case: Case) -> int:
        return 2

    def real(self, case: Case) -> Floats:
        a, b = case.inputs
        real: Floats = a.minus_zero_point * a.scales + self.sign * b.minus_zero_point * b.scales
        return real


class Sub(Add):
    name = "sub"
    summary = "a − b"
    sign = -1


def _steps(case: Case, quantized: tuple[str, ...]) -> tuple[str, ...]:
    y = case.output
    return (*(quantized if y.is_quantized else () if y.is_float else ("wrap",)), *activation_steps(case))


def _collapse(shape: Shape, axes: tuple[int, ...]) -> Shape:
    if not all(-len(shape) <= axis < len(shape) for axis in axes):
        raise InvalidCase(f"shape {list(shape)} lacks one of the axes {list(axes)} to broadcast along")
    return tuple(1 if axis in axes or axis - len(shape) in axes else n for axis, n in enumerate(shape))


OPERATORS = (Mul(), Add(), Sub())
