"""What happens at the ends of a type's range."""

import numpy as np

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
