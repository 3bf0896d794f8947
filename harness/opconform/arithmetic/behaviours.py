"""What a kernel may do with floats, in an order or in places that nobody documents. docs/guides/floats.md has each.

A step says what a kernel does. A behaviour only admits further results, and `judge/intervals.py` works those out.
"""

from enum import StrEnum

import numpy as np

from opconform.core.tensor import Floats


class Behaviour(StrEnum):
    """The one that admits least comes first."""

    FLUSH_TO_ZERO = "flush-to-zero"
    TF32_INPUTS = "tf32-inputs"
    BFLOAT16_INPUTS = "bfloat16-inputs"
    WINOGRAD = "winograd"
    FLOAT16_ACCUMULATION = "float16-accumulation"
    NARROW_ARITHMETIC = "narrow-arithmetic"
    VIA_FLOAT = "via-float"


TF32_PRECISION = 11  # significant bits


def cut_to_even(x: Floats, precision: int) -> Floats:
    """Keep so many significant bits, ties to even, as a conversion does."""
    fraction, exponent = np.frexp(x)
    return np.asarray(np.ldexp(np.rint(np.ldexp(fraction, precision)), exponent - precision))


def cut_half_away(x: Floats, precision: int) -> Floats:
    """The same with ties away from zero, as adding half a step to the bits does."""
    fraction, exponent = np.frexp(x)
    return np.asarray(np.ldexp(np.trunc(np.ldexp(fraction, precision) + np.copysign(0.5, x)), exponent - precision))


def cut_toward_zero(x: Floats, precision: int) -> Floats:
    """The same, by dropping the other bits."""
    fraction, exponent = np.frexp(x)
    return np.asarray(np.ldexp(np.trunc(np.ldexp(fraction, precision)), exponent - precision))


CUTS = (cut_to_even, cut_half_away, cut_toward_zero)
