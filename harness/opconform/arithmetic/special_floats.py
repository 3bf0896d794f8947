"""What SIMD instructions make of NaN and subnormals. x86's minimum and maximum answer NaN with their second operand."""

import numpy as np

from opconform.arithmetic.limits import flush_subnormals, saturation
from opconform.arithmetic.quantize import reciprocal_to_even
from opconform.tensor import Array, Floats, Ints


def reciprocal_to_even_nan_highest(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 multiplication by the scale's reciprocal, ties to even. NaN gives the type's greatest value."""
    return reciprocal_to_even(np.where(np.isnan(x), np.inf, x), s, z)


def saturation_nan_lowest(x: Array, low: float, high: float) -> Array:
    """Values beyond the range stop at its ends, and NaN becomes its low end."""
    return saturation(np.where(np.isnan(x), low, x), low, high)


def saturation_nan_highest(x: Array, low: float, high: float) -> Array:
    """Values beyond the range stop at its ends, and NaN becomes its high end."""
    return saturation(np.where(np.isnan(x), high, x), low, high)


def flush_negative_subnormals(x: Array) -> Array:
    """Only negative subnormals count as 0: a leaky_relu multiplies those, and merely selects the positive ones."""
    return np.where(x < 0, flush_subnormals(x), x)
