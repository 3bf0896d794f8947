"""Ways to turn the sum of `count` stored values into their mean, in the output's quantization."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import (
    multiply_shift_half_up,
    quantize_multiplier,
    round_half_even,
    shift_half_away,
    to_ints,
)
from opconform.arithmetic.floats import fused_multiply_add
from opconform.arithmetic.scaling.rescale import Rescale, double_rounding, double_rounding_up
from opconform.core.tensor import Array, Ints, Tensor


def count_in_multiplier(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The fixed-point multiplier is divided by the count, rounding down; then ties go as in `double_rounding`.

    The quotient is not normalized again, so the first rounding may be a bit coarser than that function's.
    """
    q, e = multiplier_over_count(count, x, y)
    high = multiply_shift_half_up(total - count * x.zero_points, q, 31 - np.maximum(e, 0))
    return y.zero_points + shift_half_away(high, np.maximum(-e, 0))


def count_in_multiplier_once(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The same multiplier, and one rounding with ties upward."""
    q, e = multiplier_over_count(count, x, y)
    return y.zero_points + multiply_shift_half_up(total - count * x.zero_points, q, 31 - e)


def multiplier_over_count(count: int, x: Tensor, y: Tensor) -> tuple[Ints, Ints]:
    """`(q, e)` as from `quantize_multiplier`, but `q` may be below 2^30."""
    q, e = quantize_multiplier(x.scales / y.scales)
    gain = np.minimum(count.bit_length() - 1, 31 + e)  # keeps the quotient's bits, and the last shift below 32
    return (q << gain) // count, e - gain


def rounded_offset(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The stored sum and the input's zero point are rescaled and rounded apart; the sum by `double_rounding`."""
    return _with_rounded_offset(double_rounding, total, count, x, y)


def rounded_offset_up(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The same with `double_rounding_up`."""
    return _with_rounded_offset(double_rounding_up, total, count, x, y)


def float32_mean(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The stored sum times a multiplier, plus one offset for both zero points, in float32. Ties go to even."""
    m = _float32_multiplier(count, x, y)
    offset = _float32(y.zero_points) - _float32(count * x.zero_points) * m
    return to_ints(round_half_even(_float32(total) * m + offset))


def fused_mean(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """`float32_mean` with fused multiply-adds."""
    m = _float32_multiplier(count, x, y)
    offset = fused_multiply_add(-count * x.zero_points, m, y.zero_points)
    return to_ints(round_half_even(fused_multiply_add(total, m, offset)))


def _with_rounded_offset(rescale: Rescale, total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    s, s_out = _float32(x.scales), _float32(y.scales)
    offset = _float32(x.zero_points) * s / s_out
    whole = to_ints(np.trunc(offset + np.copysign(np.float32(0.5), offset)))
    return rescale(total, (s / (np.float32(count) * s_out)).astype(np.float64), y.zero_points - whole)


def _float32_multiplier(count: int, x: Tensor, y: Tensor) -> Array:
    m: Array = _float32(x.scales) / _float32(y.scales) * (np.float32(1) / np.float32(count))
    return m


def _float32(x: Array) -> Array:
    return x.astype(np.float32)


MEAN: Step[Callable[[Ints, int, Tensor, Tensor], Ints]] = Step("mean", count_in_multiplier)
