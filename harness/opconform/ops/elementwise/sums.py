"""squared_difference and add_n: sums of operands that, if quantized, first meet on a common scale as add's do."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.addition.common_scale import OPERAND_RESCALE, headroom
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import WRAP
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.activation import clamp_steps
from opconform.ops.elementwise import Binary, Elementwise, constant_batches
from opconform.ops.features import ODD_NUMBER, Features
from opconform.ops.movement import MOST_TENSORS
from opconform.ops.movement.axes import require_one_shape
from opconform.ops.signature import Like, Operand, Output, Quantized


def difference_headroom(dtype: str) -> int:
    """How many bits the operands of a squared difference move left: as many as leave the square within 31 bits."""
    return 0 if dtype == "int16" else 7


class SquaredDifference(Binary):
    name = "squared_difference"
    summary = "(a − b)²"
    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", "int32", "quantized int8", "quantized int16")

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        (a, b), y = case.inputs, case.output
        if y.is_quantized:
            m, shift = self.multipliers(case, arithmetic), difference_headroom(a.dtype)
            first = arithmetic[OPERAND_RESCALE](a.minus_zero_point << shift, m[0:1], NO_OFFSET)
            second = arithmetic[OPERAND_RESCALE](b.minus_zero_point << shift, m[1:2], NO_OFFSET)
            square = arithmetic[RESCALE](np.square(first - second), m[2:3], y.zero_points)
        elif y.is_float:
            square = np.square(a.wide - b.wide)
        else:
            square = arithmetic[WRAP](np.square(arithmetic[WRAP](a.wide - b.wide)))
        return self.activate(square, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """Those of a, of b and of the square."""
        a, b, y = (x.scales for x in case.tensors)
        common = 2 * np.maximum(a, b)
        square = arithmetic[MULTIPLIER](common, common, 4 ** difference_headroom(case.output.dtype) * y)
        return np.concatenate([arithmetic[MULTIPLIER](np.concatenate([a, b]), 1.0, common), square])

    def accumulator_scale(self, case: Case) -> float:
        """The square of the larger scale, times the range of a difference, so that a multiplier near 1 fits."""
        return super().accumulator_scale(case) ** 2 * 2.0**case.output.type.bits

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return _steps(case.output, (RESCALE, OPERAND_RESCALE, MULTIPLIER))

    def bound(self, case: Case) -> Floats:
        return sum_bound(1, self.real(case))

    def real(self, case: Case) -> Floats:
        a, b = case.inputs
        return np.asarray(np.square(a.real - b.real))


class AddN(Elementwise):
    name = "add_n"
    summary = "the sum of tensors of one shape and one quantization"
    inputs = (Operand("x", Like(), most=MOST_TENSORS),)
    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", "int32", "quantized int8")

    def check(self, case: Case) -> None:
        if len(case.inputs) < 2:
            raise InvalidCase(f"add_n takes 2 to {MOST_TENSORS} inputs; give it another", "inputs")
        require_one_shape(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        y, total = case.output, reduce(np.add, (x.minus_zero_point for x in case.inputs))
        if y.is_quantized:  # the common scale is twice the inputs', so each is halved, exactly
            total = arithmetic[RESCALE](
                total << headroom(y.dtype) - 1, self.multipliers(case, arithmetic), y.zero_points
            )
        elif not y.is_float:
            total = arithmetic[WRAP](total)
        return self.activate(total, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        y = case.output
        return arithmetic[MULTIPLIER](case.inputs[0].scales, 2.0, 2 ** headroom(y.dtype) * y.scales)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return _steps(case.output, (RESCALE, MULTIPLIER))

    def bound(self, case: Case) -> Floats:
        return sum_bound(self.terms(case), reduce(np.add, (np.abs(x.wide) for x in case.inputs)))

    def features(self) -> Sequence[Features]:
        own = Features({"constant_batches": ODD_NUMBER}, lambda case: {"constant_batches": constant_batches(case)})
        return [*super().features(), own]

    def terms(self, case: Case) -> int:
        return len(case.inputs)

    def real(self, case: Case) -> Floats:
        return np.asarray(reduce(np.add, (x.real for x in case.inputs)))


def _steps(y: Tensor, requantizing: tuple[Step[Any], ...]) -> tuple[Step[Any], ...]:
    own = requantizing if y.is_quantized else () if y.is_float else (WRAP,)
    return (*own, *clamp_steps(y, "none"))


OPERATORS = (SquaredDifference(), AddN())
