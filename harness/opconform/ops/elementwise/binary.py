"""mul, add and sub: two operands, broadcast as numpy does. Plain integers wrap, int64 in numpy's own arithmetic."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.addition.common_scale import ADD, OPERAND_RESCALE, sum_multipliers
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import WRAP
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.activation import ACTIVATION, clamp_steps
from opconform.ops.elementwise import Binary, operands_swapped
from opconform.ops.misreadings import Edit
from opconform.ops.signature import Operand, Output, Quantized


class BinaryArithmetic(Binary):
    inputs = (Operand("a"), Operand("b", shares_draws=True))
    outputs = (Output(quantized=Quantized.OWN),)
    attributes = {"activation": ACTIVATION}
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
    factors = ("a", "b")
    requantizing_steps = (RESCALE, MULTIPLIER)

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
        return arithmetic[MULTIPLIER](a.scales, b.scales, case.output.scales)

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
    sign = 1

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = case.inputs
        if a.is_quantized:
            return self.activate(arithmetic[ADD](case, self.sign, arithmetic), case, arithmetic)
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
