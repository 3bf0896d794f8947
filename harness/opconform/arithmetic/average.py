"""Ways to average integers. `taps` is `[..., tap, channel]`, and holds 0 wherever `counted` is false."""

from opconform.arithmetic.fixed_point import divide_half_away
from opconform.tensor import Array, Ints, Tensor


def mean_half_away(taps: Ints, counted: Array, x: Tensor) -> Ints:
    """The mean of the stored values, ties away from zero. TFLite averages this way."""
    return divide_half_away(taps.sum(axis=-2), counted.sum(axis=-2))
