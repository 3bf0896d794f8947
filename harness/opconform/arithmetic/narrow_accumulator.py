"""Rescaling an accumulator that has lost its low bits."""

import numpy as np

from opconform.arithmetic.fixed_point import to_ints
from opconform.arithmetic.rescale import single_rounding
from opconform.tensor import Floats, Ints


def single_rounding_of_float32(acc: Ints, m: Floats, z: Ints) -> Ints:
    """The accumulator rounded to float32, ties to even, and then `single_rounding`. TensorFlow reads qint32 so."""
    return single_rounding(to_ints(acc.astype(np.float32)), m, z)
