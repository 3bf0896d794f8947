"""What happens at the ends of a type's range."""

import numpy as np

from opconform.arithmetic.fixed_point import FAR
from opconform.arithmetic.floats import TINY
from opconform.tensor import FLOAT32_MAX, Array, Floats


def saturation(x: Array, low: float, high: float) -> Array:
    """Values beyond the range stop at its ends."""
    clamped: Array = np.minimum(np.maximum(x, low), high)
    return clamped


def overflow_to_infinity(x: Floats) -> Floats:
    """A result beyond float32 becomes infinite, as IEEE 754 says."""
    return x


def overflow_to_largest(x: Floats) -> Floats:
    """A result beyond float32, infinity too, stops at the largest finite value."""
    return saturation(x, -FLOAT32_MAX, FLOAT32_MAX)


def keep_subnormals(x: Array) -> Array:
    return x


def flush_subnormals(x: Array) -> Array:
    """Floats below the least normal float32 count as 0, on the way in and on the way out."""
    return np.where(np.abs(x) < TINY, x * 0, x)


def maximum_with_nan(taps: Array, counted: Array) -> Array:
    """The maximum over `[..., tap, channel]`; NaN if any tap that counts is NaN."""
    largest: Array = taps.max(axis=-2, where=counted, initial=-np.inf if taps.dtype.kind == "f" else -FAR)
    return largest


def maximum_without_nan(taps: Array, counted: Array) -> Array:
    """The maximum that starts from the least finite float32 and skips NaN."""
    largest: Array = np.fmax.reduce(taps, axis=-2, where=counted, initial=-FLOAT32_MAX)
    return largest


def maximum_skipping_nan(taps: Array, counted: Array) -> Array:
    """The maximum that starts from -inf and skips NaN."""
    largest: Array = np.fmax.reduce(taps, axis=-2, where=counted, initial=-np.inf)
    return largest
