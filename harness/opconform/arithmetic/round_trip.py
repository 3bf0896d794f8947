"""Steps that dequantize to float32, work there, and quantize again by a float32 division with ties to even."""

from functools import lru_cache

import numpy as np

from opconform.arithmetic.fixed_point import FAR
from opconform.arithmetic.quantize import quotient_to_even
from opconform.arithmetic.rescale import Rescale
from opconform.case import Case
from opconform.tensor import Array, Floats, Ints, Tensor


def dequantized(centred: Array, like: Tensor) -> Array:
    return centred.astype(np.float32) * like.scales.astype(np.float32)


def quotient_to_even_nan_lowest(x: Array, s: Floats, z: Ints) -> Ints:
    """A float32 division, ties to even. NaN gives the type's least value."""
    return np.where(np.isnan(x), -FAR, quotient_to_even(x, s, z))


@lru_cache(maxsize=64)
def rescale_between(source: float, target: float) -> Rescale:
    """The round trip between two scales. It rounds after each, so their quotient does not determine it."""

    def round_trip(acc: Ints, m: Floats, z: Ints) -> Ints:
        return quotient_to_even(acc.astype(np.float32) * np.float32(source), np.array([target]), z)

    return round_trip


def round_trip_leak(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Multiply the dequantized values below 0 by alpha."""
    x, y = case.inputs[0], case.output
    real = dequantized(x.centred, x)
    return quotient_to_even(np.where(real < 0, real * np.float32(case.attrs["alpha"]), real), y.scales, y.zero_points)
