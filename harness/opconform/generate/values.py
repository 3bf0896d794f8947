"""The kinds of values that an input can be given."""

import numpy as np

from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Tensor

_SPECIAL = (np.inf, -np.inf, np.nan, FLOAT32_MAX, -FLOAT32_MAX, 2.0**-130, -(2.0**-149), 0.0, -0.0, 2.0**32)


def draw_floats(x: Tensor, kind: str, reach: float, rng: RandomGenerator) -> Array:
    """Within `±reach`, except for `extremes` and `special`. Only `special` leaves the finite, normal numbers."""
    if kind in ("min", "max"):
        return np.full(x.shape, reach if kind == "max" else -reach, np.float32)
    if kind == "sweep":
        return np.asarray((2 * _ramp(x) - 1) * reach, np.float32)
    unit = 2 * rng.fractions(x.shape) - 1
    if kind == "extremes":  # of magnitude; products and sums of them still fit float32
        values = np.ldexp(unit, rng.pick((-30, -12, 0, 12, 30), x.shape).astype(np.int32))
    elif kind == "ties":  # few distinct values, so that maxima tie and sums cancel
        values = np.rint(unit * 4) * reach / 4
    elif kind == "special":
        values = np.where(rng.fractions(x.shape) < 0.25, rng.pick(_SPECIAL, x.shape), unit * reach)
    else:
        values = (-np.abs(unit) if kind == "negative" else unit) * reach
    return np.asarray(values, np.float32)


def draw_integers(x: Tensor, kind: str, ends: tuple[int, int], spread: int, rng: RandomGenerator) -> Array:
    """Within `spread` of the zero point, except for the kinds that name the ends."""
    least, most = ends
    zero = x.zero_point if isinstance(x.zero_point, int) else 0
    if kind in ("min", "max"):
        return np.full(x.shape, most if kind == "max" else least, x.dtype)
    if kind == "sweep":
        return np.asarray(np.rint(least + _ramp(x) * min(most - least, 2**53)), x.dtype)
    if kind in ("extremes", "special"):
        near_zero = (max(zero - 1, least), zero, min(zero + 1, most))
        return np.asarray(rng.pick((least, least, least + 1, *near_zero, most - 1, most, most), x.shape), x.dtype)
    low, high = max(zero - spread, least), min(zero + spread, most)
    if kind == "negative":  # both as a real number and, where the type has a sign, as stored
        high = max(low, min(zero, 0 if low < 0 else zero) - 1)
    return np.asarray(rng.integers(low, high, x.shape), x.dtype)


def onto_ties(x: Array, scale: float, rng: RandomGenerator) -> Array:
    """Move floats to the halves between two quantized values, or one float32 step to either side."""
    halves = np.asarray((np.floor(x / scale) + 0.5) * scale, np.float32)
    return np.asarray(halves.view(np.int32) + rng.pick((0, 0, -1, 1), x.shape), np.int32).view(np.float32)


def _ramp(x: Tensor) -> Array:
    """From 0 to 1 in equal steps."""
    return np.reshape(np.arange(x.size) / max(x.size - 1, 1), x.shape)
