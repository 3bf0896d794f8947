"""Ways to turn stored integers into the real values `s · (x - z)`."""

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.floats import fused_multiply_add
from opconform.core.tensor import Array, Floats, Tensor


def scaled_difference(x: Tensor) -> Floats:
    """Subtract the zero point first, which is exact."""
    real: Floats = x.minus_zero_point * x.scales
    return real


def difference_of_products(x: Tensor) -> Floats:
    """`x · s - z · s`, each product rounded to float32, ties to even. Near the zero point, their errors dominate."""
    real = (x.wide * x.scales).astype(np.float32) - (x.zero_points * x.scales).astype(np.float32)
    return real.astype(np.float64)


def fused_difference_of_products(x: Tensor) -> Floats:
    """The same with a fused multiply-add: only `z · s` is rounded first."""
    return fused_multiply_add(x.values, x.scales, -x.zero_points * x.scales).astype(np.float64)


def dequantized(minus_zero: Array, like: Tensor) -> Array:
    """The float32 product with which a round trip through real values starts."""
    return minus_zero.astype(np.float32) * like.scales.astype(np.float32)


DEQUANTIZE = Step("dequantize", scaled_difference)
