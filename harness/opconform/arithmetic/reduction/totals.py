"""Ways to take the sum of `count` stored values to the output's quantization, and the multiplier of a product."""

from collections.abc import Callable
from decimal import Context, Decimal

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import round_half_away, round_half_even, to_ints
from opconform.arithmetic.floats import fused_multiply_add
from opconform.arithmetic.pooling.mean import MEAN
from opconform.arithmetic.profiles.rules import TFLITE_OPTIMIZED, quantized, rule
from opconform.arithmetic.scaling.rescale import double_rounding, single_rounding
from opconform.core.tensor import Array, Floats, Ints, Tensor

RUNNING_SUM_BITS = 19  # fractional bits of the accumulator of a quantized cumsum


def fixed_point_total(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The zero point leaves the sum exactly, and `double_rounding` rescales the rest."""
    return double_rounding(total - count * x.zero_points, x.scales / y.scales, y.zero_points)


def total_rounded_once(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The same with `single_rounding`."""
    return single_rounding(total - count * x.zero_points, x.scales / y.scales, y.zero_points)


def float32_total(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The stored sum and the input's zero point are scaled apart and added, in float32. Ties go away from zero."""
    m = _ratio(x, y)
    return y.zero_points + to_ints(round_half_away(_float32(total) * m - _scaled_zero_points(count, x, m)))


def fused_total(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """`float32_total` with a fused multiply-add."""
    m = _ratio(x, y)
    return y.zero_points + to_ints(round_half_away(fused_multiply_add(total, m, -_scaled_zero_points(count, x, m))))


def float32_total_with_offset(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The stored sum times a multiplier, plus one offset for both zero points, in float32. Ties go to even."""
    m = _ratio(x, y)
    offset = _float32(y.zero_points) - _float32(count * x.zero_points) * m
    return to_ints(round_half_even(_float32(total) * m + offset))


def fused_total_with_offset(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """`float32_total_with_offset` with fused multiply-adds."""
    m = _ratio(x, y)
    offset = fused_multiply_add(-count * x.zero_points, m, y.zero_points)
    return to_ints(round_half_even(fused_multiply_add(total, m, offset)))


def float32_mean_then_scale(total: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
    """The stored values' mean, scaled, plus each zero point's part in turn, in float32. Ties go away from zero."""
    m = _ratio(x, y)
    scaled = _float32(total) / np.float32(count) * m - _scaled_zero_points(1, x, m)
    return to_ints(round_half_away(scaled + _float32(y.zero_points)))


def factor_multiplier(count: int, x: Tensor, y: Tensor) -> Floats:
    """What each of a product's `count` factors is rescaled by: `s / s_out^(1/count)`."""
    root = Context(prec=40).power(Decimal(float(y.scales[0])), Decimal(1 / count))  # the same on every platform
    return x.scales / float(root)


def _ratio(x: Tensor, y: Tensor) -> Array:
    m: Array = _float32(x.scales) / _float32(y.scales)
    return m


def _scaled_zero_points(count: int, x: Tensor, m: Array) -> Array:
    scaled: Array = _float32(x.zero_points) * m * np.float32(count)
    return scaled


def _float32(x: Array) -> Array:
    return x.astype(np.float32)


TOTAL: Step[Callable[[Ints, int, Tensor, Tensor], Ints]] = Step("total", fixed_point_total)

PROFILE_RULES = [
    ((*TFLITE_OPTIMIZED, "onert"), rule("sum", TOTAL.to(float32_total)).when(quantized)),
    ([f"{name}:arm64" for name in TFLITE_OPTIMIZED], rule("sum", TOTAL.to(fused_total)).when(quantized)),
    (("onert",), rule("mean", MEAN.to(float32_mean_then_scale)).when(quantized)),
    (("xnnpack",), rule("sum", TOTAL.to(float32_total_with_offset)).when(quantized)),
    (("xnnpack:arm64",), rule("sum", TOTAL.to(fused_total_with_offset)).when(quantized)),
]
