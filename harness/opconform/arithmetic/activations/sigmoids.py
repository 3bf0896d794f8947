"""logistic and tanh in integers alone."""

import math
from functools import cache

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.curves import logistic
from opconform.arithmetic.fixed_point import multiply_shift_half_up, shift_half_away, shift_half_up, to_ints
from opconform.arithmetic.scaling.rescale import NO_OFFSET, Rescale, double_rounding
from opconform.arithmetic.series import WORD16, WORD32, Word
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.tensor import Floats, Ints


def fixed_point_sigmoid(case: Case, arithmetic: Arithmetic) -> Ints:
    """A series and Newton's method in 32 bits, then a shift with ties away from zero. TFLite Micro's for int8."""
    return sigmoid_within(input_radius(case), case, double_rounding)


def sigmoid_within(radius: int, case: Case, rescale: Rescale) -> Ints:
    """The series for inputs this near their zero point, and an end of the range for the others."""
    x, y = case.inputs[0], case.output
    inside = np.abs(x.minus_zero_point) < radius
    argument = rescale(x.minus_zero_point * inside, x.scales * 2**27, NO_OFFSET)
    result = shift_half_away(by_series(case.op, WORD32, argument, 4), 23 if case.op == "logistic" else 24)
    return np.where(inside, y.zero_points + result, np.where(x.minus_zero_point > -radius, 127, -128))


def short_fixed_point_sigmoid(case: Case, arithmetic: Arithmetic) -> Ints:
    """The same series in 16 bits, for int16 inputs that need no more than a shift."""
    argument = np.clip(case.inputs[0].wide << (plain_shift(case) or 0), -32768, 32767)
    return by_series(case.op, WORD16, argument, 3)


def interpolated_sigmoid(case: Case, arithmetic: Arithmetic) -> Ints:
    """A table of logistic at steps of 1/24, read with linear interpolation. TFLite's for int16.

    tanh(x) is 2 · logistic(2x) - 1, so it reads the same table twice as fast. Ties go away from the middle.
    """
    return look_up_sigmoid(case, multiply_shift_half_up(case.inputs[0].wide, *table_multiplier(case)))


def look_up_sigmoid(case: Case, argument: Ints) -> Ints:
    return look_up(case.op, argument)


def look_up(op: str, argument: Ints) -> Ints:
    """Read that table at arguments in units of 1 / (3 · 2^12)."""
    bits, dropped, middle = (9, 10, 2**14) if op == "logistic" else (8, 8, 0)
    index, offset = np.divmod(np.abs(argument), 2**bits)
    low, high = _table()[np.minimum(index, 254)], _table()[np.minimum(index, 254) + 1]
    above_half = ((low - 2**15) << bits) + offset * (high - low)
    distance = np.where(index < 255, shift_half_up(above_half, dropped), 2**15 - 1 - middle)
    return np.where(argument < 0, middle - distance, middle + distance)


def input_radius(case: Case) -> int:
    """How far from its zero point an int8 input gives an end of the output's range."""
    return int(min(math.ldexp(15, -math.frexp(case.inputs[0].scales[0])[1]), 2**31 - 1))


def plain_shift(case: Case) -> int | None:
    """The left shift that takes an int16 input to 12 fractional bits, where TFLite settles for one.

    Its test for a power of two, in float32, lets a scale be 0.07% off.
    """
    log2 = float32(float32(math.log(case.inputs[0].scales[0])) * float32(1 / float32(math.log(2))))
    shifts = (0,) if case.op == "logistic" else (0, 1)
    return next((shift for shift in shifts if abs(log2 + 12 - shift) < 1e-3), None)


def by_series(op: str, word: Word, x: Ints, integer_bits: int) -> Ints:
    if op == "tanh":  # one more integer bit doubles the argument
        return np.sign(x) * word.one_minus_over_one_plus(word.exp(-np.abs(x), integer_bits + 1))
    upper = word.one_over_one_plus(word.exp(-np.abs(x), integer_bits))
    return np.select([x > 0, x < 0], [upper, word.one - upper], (word.one + 1) // 2)


def table_multiplier(case: Case) -> tuple[Ints, Ints]:
    """A factor, truncated to 15 bits, and a right shift that take the input to units of 1 / (3 · 2^12)."""
    if (left := plain_shift(case)) is not None:
        return np.array([3 << left]), np.array([0])
    multiplier, shift = case.inputs[0].scales * 3 * 2**12, 0
    while multiplier[0] * 2**shift <= 32767 / 2 and shift < 31:
        shift += 1
    return to_ints(np.floor(multiplier * 2**shift)), np.array([shift])


@cache
def _table() -> Ints:
    """Each sample is moved by half of the error that interpolation makes at the next midpoint. The last is the top."""

    def sample(offset: float) -> Floats:
        return 2**16 * logistic((np.arange(255) + offset) / 24)

    error = (sample(0) + sample(1)) / 2 - sample(0.5)
    return to_ints(np.append(np.rint(sample(0) - error / 2), 2**16 - 1))
