"""Averaging with C's integer division."""

import numpy as np

from opconform.tensor import Array, Ints, Tensor


def mean_toward_zero(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """The mean of the stored values with its fraction dropped: 2.5 is 2 and -2.9 is -2. TensorFlow does this."""
    total = taps.sum(axis=-2)
    mean: Ints = np.sign(total) * (np.abs(total) // counted.sum(axis=-2))
    return mean
