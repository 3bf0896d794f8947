"""div, floor_div and floor_mod: two operands that broadcast, of which the second divides the first."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.division import FLOOR_QUOTIENT, QUOTIENT, QUOTIENT_MULTIPLIER, REMAINDER, unshifted_quotient
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import SUBNORMALS
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.activation import ACTIVATION, clamp_steps
from opconform.ops.elementwise import Binary, operands_swapped
from opconform.ops.features import FLAG, NUMBER, Features, measure
from opconform.ops.misreadings import Edit
from opconform.ops.signature import Operand, Output, Quantized


def _divisors(case: Case) -> Array:
    """Make drawn values fit to divide by.

    Plain integers get all magnitudes, since two random ones have a quotient of about 1. Quantized ones leave the
    sixteenth of the range around 0, where a few huge quotients would decide the output's scale. None is 0.
    """
    a, b = case.inputs
    if b.is_float:
        return np.where(b.wide == 0, 1, b.wide)
    if b.is_quantized:
        gap, zero = 2 ** (b.type.bits - 5), int(b.zero_points[0])
        outward = gap if zero + 2 * gap <= b.bounds[1] else -gap
        return np.where(np.abs(b.minus_zero_point) < gap, zero + outward + b.wide % 4 * np.sign(outward), b.wide)
    spread = b.wide >> b.wide % b.type.bits
    is_unfit = (spread == 0) | ((spread == -1) & (a.wide.min() == a.bounds[0]))
    return np.where(is_unfit, 3, spread)


def _overflows(case: Case) -> bool:
    """Whether the least plain integer is divided by -1."""
    a, b = case.inputs
    return not (a.is_float or a.is_quantized) and bool(((a.wide == a.bounds[0]) & (b.wide == -1)).any())


class Division(Binary):
    inputs = (Operand("a", Quantized.NEVER), Operand("b", Quantized.NEVER, redraw=_divisors))
    divides_floats_by_zero = True  # giving an infinity or NaN
    gives_quotient = True

    def check(self, case: Case) -> None:
        a, b = case.inputs
        self.output_shape(case)
        if b.data is None:
            return
        if not (b.is_float and self.divides_floats_by_zero) and not b.minus_zero_point.all():
            zero = f"its zero point {b.zero_point}" if b.is_quantized else "0"
            raise InvalidCase(f"b holds {zero}; give a divisor other than 0", "inputs", 1, "data")
        if self.gives_quotient and a.data is not None and _overflows(case):
            message = f"{a.bounds[0]} over -1 does not fit {a.dtype}; change one of the two"
            raise InvalidCase(message, "inputs", 1, "data")

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), "the operands are swapped": operands_swapped}


class Div(Division):
    name = "div"
    summary = "a / b; plain integers round toward zero"
    inputs = (Operand("a"), Operand("b", redraw=_divisors))
    outputs = (Output(quantized=Quantized.OWN),)
    attributes = {"activation": ACTIVATION}
    types = ("float32", "int32", *rules.QUANTIZED)
    is_approximated = True

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)
        super().check(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        y, (a, b) = case.output, (x.minus_zero_point for x in case.inputs)
        quotient: Array
        if y.is_quantized:
            quotient = arithmetic[QUOTIENT](a, b, self.multipliers(case, arithmetic), y.zero_points)
        else:
            quotient = a / b if y.is_float else np.sign(a) * np.sign(b) * (np.abs(a) // np.abs(b))
        return self.activate(quotient, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return arithmetic[QUOTIENT_MULTIPLIER](*(x.scales for x in case.tensors))

    def accumulator_scale(self, case: Case) -> float:
        a, b = case.inputs
        return float(a.scales[0] / b.scales[0])

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        own = (QUOTIENT, QUOTIENT_MULTIPLIER) if case.output.is_quantized else ()
        return (*own, *clamp_steps(case.output, self.activation(case)))

    def bound(self, case: Case) -> Floats:
        return sum_bound(1, np.abs(self.real(case)))

    def real(self, case: Case) -> Floats:
        a, b = case.inputs
        with np.errstate(all="ignore"):
            return np.asarray(a.real / b.real)

    def features(self) -> Sequence[Features]:
        def shifts(case: Case) -> Array:
            if not case.output.is_quantized:
                return np.zeros(1)
            a, b = (x.minus_zero_point for x in case.inputs)
            return unshifted_quotient(a, b, self.multipliers(case, self.arithmetic(case)))[1]

        return [
            *super().features(),
            measure("least_shift", NUMBER, lambda case: int(shifts(case).min())),
            measure("greatest_shift", NUMBER, lambda case: int(shifts(case).max())),
        ]


class FloorDiv(Division):
    name = "floor_div"
    summary = "a / b, rounded down"
    types = ("float32", "int8", "int16", "int32")
    divides_floats_by_zero = False

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = (x.wide for x in case.inputs)
        return np.asarray(arithmetic[FLOOR_QUOTIENT](a, b) if case.output.is_float else a // b)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (FLOOR_QUOTIENT, SUBNORMALS) if case.output.is_float else ()


class FloorMod(Division):
    name = "floor_mod"
    summary = "the remainder of floor_div, which has the sign of b"
    types = (*FloorDiv.types, "int64")
    gives_quotient = False

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = (x.wide for x in case.inputs)
        return np.asarray(arithmetic[REMAINDER](a, b) if case.output.is_float else a % b)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (REMAINDER, SUBNORMALS) if case.output.is_float else ()

    def features(self) -> Sequence[Features]:
        return [*super().features(), measure("quotient_overflows", FLAG, _overflows)]


OPERATORS = (Div(), FloorDiv(), FloorMod())
