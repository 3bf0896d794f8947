"""What happens at the ends of a type's range: clamps, overflow and subnormals."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.floats import TINY
from opconform.core.dtypes import DTYPES, FLOAT32_MAX
from opconform.core.tensor import Array, Floats, Ints


def saturation(x: Array, low: float, high: float) -> Array:
    """Values beyond the range stop at its ends."""
    clamped: Array = np.minimum(np.maximum(x, low), high)
    return clamped


def saturation_nan_lowest(x: Array, low: float, high: float) -> Array:
    """Values beyond the range stop at its ends, and NaN becomes its low end: x86's maximum gives its second operand."""
    return saturation(np.where(np.isnan(x), low, x), low, high)


def saturation_nan_highest(x: Array, low: float, high: float) -> Array:
    """Values beyond the range stop at its ends, and NaN becomes its high end."""
    return saturation(np.where(np.isnan(x), high, x), low, high)


def wraparound(x: Ints) -> Ints:
    """Plain integers keep their low 32 bits: 2^31 is -2^31."""
    return (x + 2**31) % 2**32 - 2**31


def overflow_to_infinity(x: Floats) -> Floats:
    """A result beyond float32 becomes infinite, as IEEE 754 says."""
    return x


def overflow_to_largest(x: Floats) -> Floats:
    """A result beyond float32, infinity too, stops at the largest finite value."""
    return saturation(x, -FLOAT32_MAX, FLOAT32_MAX)


def overflow_to_largest_float16(x: Floats) -> Floats:
    """The same for float16."""
    return saturation(x, *DTYPES["float16"].bounds)


def keep_subnormals(x: Array) -> Array:
    return x


def flush_subnormals(x: Array) -> Array:
    """Floats below the least normal float32 count as 0, on the way in and on the way out."""
    return np.where(np.abs(x) < TINY, x * 0, x)


def flush_negative_subnormals(x: Array) -> Array:
    """Only negative subnormals count as 0: a leaky_relu multiplies those, and merely selects the positive ones."""
    return np.where(x < 0, flush_subnormals(x), x)


WRAP = Step("wrap", wraparound)
CLAMP: Step[Callable[[Array, float, float], Array]] = Step("clamp", saturation)
OVERFLOW = Step("overflow", overflow_to_infinity)
SUBNORMALS = Step("subnormals", keep_subnormals, elementwise=False)
