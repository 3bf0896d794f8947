"""Ways to turn float32 values into integers: `z + x / s`, rounded. NaN stands for 0."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import FAR, round_half_away, to_ints
from opconform.core.tensor import Array, Floats, Ints


def quotient_half_away(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 division, ties away from zero. TFLite quantizes this way."""
    return z + _whole(round_half_away(x.astype(np.float32) / s.astype(np.float32)))


def float64_quotient_half_away(x: Array, s: Floats, z: Ints) -> Ints:
    """A float64 division, ties away from zero."""
    return z + _whole(round_half_away(x.astype(np.float64) / s))


def quotient_to_even(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 division, ties to even."""
    return z + _whole(np.rint(x.astype(np.float32) / s.astype(np.float32)))


def offset_quotient_to_even(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 division, plus the zero point in float32, ties to even."""
    return _whole(np.rint(x.astype(np.float32) / s.astype(np.float32) + z.astype(np.float32)))


def reciprocal_to_even(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 multiplication by the scale's reciprocal, ties to even."""
    return z + _whole(np.rint(x.astype(np.float32) * (1 / s.astype(np.float32))))


def reciprocal_half_up(x: Array, s: Floats, z: Ints) -> Ints:
    """`z + floor(x · (1/s) + ½)`, each step in float32, so ties go upward. NaN stands for 0. TensorFlow does this."""
    return z + _whole(np.floor(x.astype(np.float32) * (1 / s.astype(np.float32)) + np.float32(0.5)))


def quotient_to_even_nan_lowest(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 division, ties to even. NaN gives the type's least value."""
    return np.where(np.isnan(x), -FAR, quotient_to_even(x, s, z))


def reciprocal_to_even_nan_highest(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 multiplication by the scale's reciprocal, ties to even. NaN gives the type's greatest value."""
    return reciprocal_to_even(np.where(np.isnan(x), np.inf, x), s, z)


def _whole(x: Array) -> Ints:
    return to_ints(np.where(np.isnan(x), 0, x))


Quantize = Callable[[Array, Floats, Ints], Ints]
QUANTIZE: Step[Quantize] = Step("quantize", quotient_half_away)
ACTIVATION_END: Step[Quantize] = Step("activation_end", quotient_half_away)
