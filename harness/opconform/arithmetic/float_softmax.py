"""Softmax of 8-bit values from a table of float32 powers."""

from decimal import Context, Decimal

import numpy as np

from opconform.arithmetic import floats
from opconform.arithmetic.fixed_point import to_ints
from opconform.case import Case
from opconform.tensor import FLOAT32_MAX, Array, Ints, float32


def raised_table_softmax(case: Case) -> Ints:
    """`power / s_out / sum` in float64, ties to even. The powers are added in float32, from first to last."""
    x, y = case.inputs[0], case.output
    table = _powers(float32(x.scales[0] * case.attrs["beta"]), x.shape[-1])
    powers = table[x.wide.max(axis=-1, keepdims=True) - x.wide]
    total = np.add.accumulate(powers, axis=-1)[..., -1:]
    return y.zero_points + to_ints(np.rint(powers / y.scales / total))


def _powers(scale: float, length: int) -> Array:
    """By distance from the row's maximum. They are raised until a row's sum stays e^5 short of overflowing."""
    room = float32(float(Decimal(float32(FLOAT32_MAX / length)).ln(Context())))  # the same on every platform
    return floats.exp(room - 5 - np.arange(256) * scale).astype(np.float32)
