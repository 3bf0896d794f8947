"""Ways to average quantized values in float32. Ties go to even in all. `taps` is as in `average.py`."""

import numpy as np

from opconform.arithmetic.scaling.dequantize import dequantized
from opconform.arithmetic.scaling.quantize import offset_quotient_to_even, quotient_to_even
from opconform.arithmetic.scaling.rescale import float32_rescale
from opconform.core.tensor import Array, Ints, Tensor


def float_mean_with_offset(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """`sum / n / s + z`, of dequantized values that are added in row order."""
    return offset_quotient_to_even(_real_mean(taps, counted, x), x.scales, x.zero_points)


def round_trip_mean(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """The same, but the zero point is added after rounding."""
    return quotient_to_even(_real_mean(taps, counted, x), x.scales, x.zero_points)


def rescaled_sum(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """The exact sum of the values less their zero point, times `s / (s·n)`."""
    scale = x.scales.astype(np.float32)
    multiplier = scale / (scale * counted.sum(axis=-2).astype(np.float32))
    return float32_rescale(_minus_zero_point(taps, counted, x).sum(axis=-2), multiplier, x.zero_points)


def _real_mean(taps: Ints, counted: Array, x: Tensor) -> Array:
    total = np.add.accumulate(dequantized(_minus_zero_point(taps, counted, x), x), axis=-2)[..., -1, :]
    mean: Array = total / counted.sum(axis=-2).astype(np.float32)
    return mean


def _minus_zero_point(taps: Ints, counted: Array, x: Tensor) -> Ints:
    return np.where(counted, taps - x.zero_points, 0)
