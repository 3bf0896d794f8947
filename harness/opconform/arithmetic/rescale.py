"""Ways to turn an accumulator into an output value: `z + acc · m`, rounded."""

import numpy as np

from opconform.arithmetic.fixed_point import (
    high_multiply,
    multiply_shift_half_up,
    quantize_multiplier,
    round_half_away,
    shift_half_away,
    to_ints,
)
from opconform.tensor import Floats, Ints


def double_rounding(acc: Ints, m: Floats, z: Ints) -> Ints:
    """A high multiply with ties upward, then a shift with ties away from zero. TFLite Micro rounds this way."""
    return z + shift_half_away(*high_multiply(acc, m))


def short_multiplier(acc: Ints, m: Floats, z: Ints) -> Ints:
    """One rounding, ties upward, with the multiplier cut to 16 bits. TFLite's 64-bit accumulators take it."""
    q, e = quantize_multiplier(m)
    return z + multiply_shift_half_up(acc, np.minimum((q + 2**15) >> 16, 2**15 - 1), 15 - e)


def float64_rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The product in float64, ties away from zero."""
    return z + to_ints(round_half_away(acc * np.asarray(m, np.float64)))
