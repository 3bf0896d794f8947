"""Softmax of 8-bit values from a table of float32 powers."""

from decimal import Context, Decimal

import numpy as np

from opconform.arithmetic import floats
from opconform.arithmetic.fixed_point import to_ints
from opconform.case import Case
from opconform.tensor import FLOAT32_MAX, Array, Ints, float32


def float_table_softmax(case: Case) -> Ints:
    """`power · (1 / s_out) / sum` in float32, ties to even. The powers are added from first to last."""
    x, y = case.inputs[0], case.output
    table = _powers(float32(x.scales[0] * case.attrs["beta"]), x.shape[-1])
    powers = table[x.wide.max(axis=-1, keepdims=True) - x.wide]
    total = np.add.accumulate(powers, axis=-1)[..., -1:]
    # 1 / s_out is a power of two, so it changes no rounding; coming last, it cannot overflow.
    return y.zero_points + to_ints(np.rint(powers / total / y.scales.astype(np.float32)))


def _powers(scale: float, length: int) -> Array:
    """By distance from the row's maximum. They are raised until a row's sum stays e^5 short of overflowing."""
    room = float(Decimal(float32(FLOAT32_MAX / length)).ln(Context()))  # the same digits on every platform
    return floats.exp(room - 5 - np.arange(256) * scale).astype(np.float32)
