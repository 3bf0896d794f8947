"""Ways to turn the sum of `count` stored values into their mean, in the output's quantization."""

import numpy as np

from opconform.arithmetic.fixed_point import multiply_shift_half_up, quantize_multiplier, shift_half_away
from opconform.tensor import Ints, Tensor


def count_in_multiplier(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The fixed-point multiplier is divided by the count, rounding down; then ties go as in `double_rounding`.

    The quotient is not normalized again, so the first rounding may be a bit coarser than that function's.
    """
    q, e = quantize_multiplier(x.scales / y.scales)
    gain = np.minimum(count.bit_length() - 1, 31 + e)  # keeps the quotient's bits, and the last shift below 32
    q, e = (q << gain) // count, e - gain
    high = multiply_shift_half_up(total - count * x.zero_points, q, 31 - np.maximum(e, 0))
    return y.zero_points + shift_half_away(high, np.maximum(-e, 0))
