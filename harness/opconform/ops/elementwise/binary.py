"""mul, add and sub: two operands, broadcast as numpy does. Plain integers wrap, int64 in numpy's own arithmetic."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.addition.common_scale import ADD, OPERAND_RESCALE, common_scale_sum, sum_multipliers
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import WRAP
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, multipliers_of, stated_multipliers
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.errors import InvalidCase
from opconform.ops import rules, stated_rescale
from opconform.ops.activation import ACTIVATION, clamp_steps
from opconform.ops.elementwise import Binary, operands_swapped
from opconform.ops.misreadings import Edit
from opconform.ops.parameters import Parameter
from opconform.ops.signature import Operand, Output, Quantized


class BinaryArithmetic(Binary):
    inputs = (Operand("a"), Operand("b", shares_draws=True))
    outputs = (Output(quantized=Quantized.OWN),)
    attributes: Mapping[str, Parameter] = {"activation": ACTIVATION}
    types: tuple[str, ...] = ("float32", "int32", *rules.QUANTIZED, "float16", "int64")
    requantizing_steps: tuple[Step[Any], ...]

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        y = case.output
        own = self.requantizing_steps if y.is_quantized else (WRAP,) if y.dtype == "int32" else ()
        return (*own, *clamp_steps(y, self.activation(case)))


class Mul(BinaryArithmetic):
    name = "mul"
    summary = "a · b"
    attributes = {**BinaryArithmetic.attributes, **stated_rescale.ATTRIBUTES}
    factors = ("a", "b")
    requantizing_steps = (RESCALE, MULTIPLIER)

    def check(self, case: Case) -> None:
        super().check(case)
        stated_rescale.check(case, [1])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = case.inputs
        product = a.minus_zero_point * b.minus_zero_point
        if a.is_quantized:
            product = arithmetic[RESCALE](product, self.multipliers(case, arithmetic), case.output.zero_points)
        elif a.dtype == "int32":
            product = arithmetic[WRAP](product)
        return self.activate(product, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        a, b = case.inputs
        return multipliers_of(case, arithmetic, a.scales, b.scales, case.output.scales)

    def bound(self, case: Case) -> Floats:
        return sum_bound(1, np.abs(self.real(case)))

    def real(self, case: Case) -> Floats:
        a, b = case.inputs
        real: Floats = a.minus_zero_point * b.minus_zero_point * (a.scales * b.scales)
        return real


class Add(BinaryArithmetic):
    name = "add"
    summary = "a + b"
    requantizing_steps = (ADD, OPERAND_RESCALE, RESCALE, MULTIPLIER)
    attributes = Mul.attributes
    sign = 1

    def check(self, case: Case) -> None:
        super().check(case)
        stated_rescale.check(case, [3], ": for a, for b and for the result")
        if (stated := stated_multipliers(case)) is not None and stated[:2].max() > 1:
            raise InvalidCase("the multipliers of a and b are at most 1; lower their shifts", "attrs", "shift")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = case.inputs
        if a.is_quantized:
            add = arithmetic[ADD] if stated_multipliers(case) is None else common_scale_sum  # the others take scales
            return self.activate(add(case, self.sign, arithmetic), case, arithmetic)
        total = a.wide + self.sign * b.wide
        return self.activate(arithmetic[WRAP](total) if a.dtype == "int32" else total, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return sum_multipliers(case, arithmetic)

    def bound(self, case: Case) -> Floats:
        a, b = case.inputs
        return sum_bound(2, np.abs(a.wide) + np.abs(b.wide))

    def terms(self, case: Case) -> int:
        return 2

    def real(self, case: Case) -> Floats:
        a, b = case.inputs
        return a.real + self.sign * b.real


class Sub(Add):
    name = "sub"
    summary = "a − b"
    sign = -1

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), "the operands are swapped": operands_swapped}


OPERATORS = (Mul(), Add(), Sub())
