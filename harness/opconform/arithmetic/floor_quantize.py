"""Quantizing by adding a half and taking the floor."""

import numpy as np

from opconform.arithmetic.fixed_point import to_ints
from opconform.tensor import Array, Floats, Ints


def reciprocal_half_up(x: Array, s: Floats, z: Ints) -> Ints:
    """`z + floor(x · (1/s) + ½)`, each step in float32, so ties go upward. NaN stands for 0. TensorFlow does this."""
    whole = np.floor(x.astype(np.float32) * (1 / s.astype(np.float32)) + np.float32(0.5))
    return z + to_ints(np.where(np.isnan(whole), 0, whole))
