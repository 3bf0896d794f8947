"""Ways to average integers. `taps` is `[..., tap, channel]`, and holds 0 wherever `counted` is false."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import divide_half_away, round_half_away, shift_half_up
from opconform.core.tensor import Array, Floats, Ints, Tensor


def mean_half_away(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """The mean of the stored values, ties away from zero. TFLite averages this way."""
    return divide_half_away(taps.sum(axis=-2), counted.sum(axis=-2))


def fixed_point_mean(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """Times a 31-bit reciprocal, rounded down, then a shift with ties upward: 5/2 is 2, but 10/4 is 3.

    Arm Compute Library's NHWC kernels average this way.
    """
    total, count = taps.sum(axis=-2), counted.sum(axis=-2)
    fraction, exponent = np.frexp(np.where(count <= 9, 1 / count, _float32_reciprocal(count)))
    # The kernels' table for counts up to 9 rounds to nearest, except that it rounds a third up.
    multiplier = np.rint(fraction * 2.0**31).astype(np.int64) + np.isin(count, (3, 6))
    shift = np.maximum(-exponent, 0).astype(np.int64)
    mean: Ints = np.where(count == 1, total, shift_half_up(total * multiplier >> 31, shift))
    return mean


def reciprocal_mean_half_even(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """Times the count's float32 reciprocal, ties to even. Arm Compute Library's 3-D kernel averages this way."""
    return np.rint(_float32_mean(taps, counted)).astype(np.int64)


def reciprocal_mean_half_away(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """Times the count's float32 reciprocal, ties away from zero. Arm Compute Library's general NCHW kernel does so."""
    return round_half_away(_float32_mean(taps, counted)).astype(np.int64)


def reciprocal_mean_truncated(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """Times the count's float32 reciprocal, toward zero: 7/4 is 1. Arm Compute Library's 2×2 and 3×3 NCHW kernels."""
    return np.trunc(_float32_mean(taps, counted)).astype(np.int64)


def _float32_mean(taps: Ints, counted: Array) -> Floats:
    mean: Floats = (taps.sum(axis=-2).astype(np.float32) * _float32_reciprocal(counted.sum(axis=-2))).astype(np.float64)
    return mean


def _float32_reciprocal(count: Ints) -> Array:
    return np.float32(1) / count.astype(np.float32)


def mean_toward_zero(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """The mean of the stored values with its fraction dropped: 2.5 is 2 and -2.9 is -2. TensorFlow does this."""
    total = taps.sum(axis=-2)
    mean: Ints = np.sign(total) * (np.abs(total) // counted.sum(axis=-2))
    return mean


AVERAGE: Step[Callable[[Ints, Array, Tensor], Ints]] = Step("average", mean_half_away, on_stored_values=True)
