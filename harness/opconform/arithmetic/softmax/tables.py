"""Softmax of 8-bit values by a table of the 256 exponentials that can occur."""

from decimal import Context, Decimal

import numpy as np

from opconform.arithmetic import floats
from opconform.arithmetic.fixed_point import round_half_away, to_ints
from opconform.arithmetic.scaling.rescale import double_rounding, double_rounding_up
from opconform.arithmetic.tails import Leftover
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.core.tensor import Array, Ints


def float_table_softmax(case: Case) -> Ints:
    """Float32 throughout, summed from first to last, ties away from zero."""
    return case.output.zero_points + to_ints(round_half_away(_scaled_probabilities(case)))


def float_table_softmax_plus_half(case: Case) -> Ints:
    """The same, but it adds ½ in float32 and truncates: the last float below ½ goes up too."""
    return case.output.zero_points + to_ints(np.trunc(_scaled_probabilities(case) + np.float32(0.5)))


def integer_table_softmax(case: Case) -> Ints:
    """Exponentials of 16 bits, rescaled by their sum's reciprocal: ties upward in vectors of 16, away in the rest."""
    y = case.output
    powers = to_ints(np.floor((_powers(case) * np.float32(65535)).astype(np.float64) + 0.5))
    m = _reciprocal(powers.sum(axis=-1, keepdims=True), case).astype(np.float64)
    in_tail = Leftover(16, y.shape[-1]).mask(case.output.shape)
    return np.where(in_tail, double_rounding(powers, m, y.zero_points), double_rounding_up(powers, m, y.zero_points))


def raised_table_softmax(case: Case) -> Ints:
    """`power / s_out / sum` in float64, ties to even. The powers are added in float32, from first to last."""
    x, y = case.inputs[0], case.output
    table = _raised_powers(float32(x.scales[0] * case.attrs["beta"]), x.shape[-1])
    powers = table[x.wide.max(axis=-1, keepdims=True) - x.wide]
    total = np.add.accumulate(powers, axis=-1)[..., -1:]
    return y.zero_points + to_ints(np.rint(powers / y.scales / total))


def _scaled_probabilities(case: Case) -> Array:
    powers = _powers(case)
    scaled: Array = powers * _reciprocal(floats.ordered_sum(powers, axis=-1)[..., None], case)
    return scaled


def _powers(case: Case) -> Array:
    """`e^(beta · (x - max x))` as float32, from an exponent in float32."""
    x = case.inputs[0]
    exponents = np.float32(x.scales[0] * case.attrs["beta"]) * -np.arange(256, dtype=np.float32)
    table = floats.exp(exponents.astype(np.float64)).astype(np.float32)
    powers: Array = table[x.wide.max(axis=-1, keepdims=True) - x.wide]
    return powers


def _reciprocal(total: Array, case: Case) -> Array:
    return 1 / (total.astype(np.float32) * case.output.scales.astype(np.float32))


def _raised_powers(scale: float, length: int) -> Array:
    """By distance from the row's maximum. They are raised until a row's sum stays e^5 short of overflowing."""
    room = float32(float(Decimal(float32(FLOAT32_MAX / length)).ln(Context())))  # the same on every platform
    return floats.exp(room - 5 - np.arange(256) * scale).astype(np.float32)
