"""Ways to compute log_softmax of 8-bit values, and the logarithms that they take."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step, floats
from opconform.arithmetic.fixed_point import (
    quantize_multiplier,
    round_half_even,
    shift_half_away,
    to_ints,
)
from opconform.arithmetic.profiles.rules import TFLITE_OPTIMIZED, quantized, rule
from opconform.arithmetic.scaling.rescale import NO_OFFSET, double_rounding
from opconform.arithmetic.series import WORD32
from opconform.core.tensor import Array, Floats, Ints, Tensor

_LN2 = 0.6931471805599453
_FOURTH_ROOT_OF_2 = 1.189207115002721


def log(x: Floats) -> Floats:
    """The natural logarithm of positive numbers, to about 15 digits and with the same bits on every platform."""
    fraction, twos = np.frexp(x)
    is_low = fraction < 0.75
    mantissa = np.where(is_low, 2 * fraction, fraction)
    t = (mantissa - 1) / (mantissa + 1)
    series = np.zeros_like(t)
    for n in range(23, 0, -2):
        series = series * (t * t) + 2 / n
    logarithm: Floats = (twos - is_low) * _LN2 + t * series
    return logarithm


def fixed_point_log(x: Ints) -> Ints:
    """`ln x` with 26 fractional bits, for `x ≥ 1` with 19.

    `x` is `r · 2^(k/2 + 1/4)` with a whole k, and `r` near 1 once it is multiplied by the fourth root of 2.
    A rational function gives the logarithm of that.
    """
    times, root_of_half = WORD32.times, _q31(0.5**0.5)
    lower = (x >> 31) * root_of_half + times(x & WORD32.one, root_of_half)  # in two parts, so that it cannot overflow
    bits, lower_bits = _bit_length(x), _bit_length(lower)
    r = np.minimum(times(_shifted(x, 31 - bits), root_of_half) << 1, _shifted(x, 31 - lower_bits)).clip(max=WORD32.one)
    twos = np.maximum(((bits - 20) << 25) + 2**23, ((lower_bits - 19) << 25) - 2**23)
    centre = _q31(1 / _FOURTH_ROOT_OF_2)
    mean, distance = (r + centre + 1) >> 1, 2 * (r - centre)
    square = times(distance, distance)
    numerator = times(distance, r) + times(times(distance, square), _q31(11 / 240 * _FOURTH_ROOT_OF_2))
    inner = _q31(2 / _FOURTH_ROOT_OF_2 - _FOURTH_ROOT_OF_2) + distance + times(square, _q31(_FOURTH_ROOT_OF_2 / 20))
    reciprocal = WORD32.one_over_one_plus(times(mean, inner) + times(distance, _q31(_FOURTH_ROOT_OF_2 / 4)))
    return (times(twos, _q31(_LN2)) + times(shift_half_away(numerator, 6), reciprocal)) << 1


def exponent_multiplier(x: Tensor) -> Floats:
    """Takes a difference from the row's maximum to 26 fractional bits."""
    multiplier: Floats = np.minimum(x.scales * 2**26, WORD32.one)
    return multiplier


def least_difference(x: Tensor) -> int:
    """Below this difference from the maximum an input counts as minus infinity: its shift alone passes -31."""
    _, shift = quantize_multiplier(exponent_multiplier(x))
    return -min(int(np.ldexp(31.0, 26 - int(shift[0]))), 2**31)


def fixed_point_log_softmax(x: Tensor, y: Tensor, log_of_sum: Callable[[Ints], Ints] = fixed_point_log) -> Ints:
    """A polynomial for the exponential, and a rational function for the logarithm. Ties go away from zero."""
    differences = x.wide - x.wide.max(axis=-1, keepdims=True)
    counts = differences >= least_difference(x)
    exponents = double_rounding(differences * counts, exponent_multiplier(x), NO_OFFSET)
    total = (shift_half_away(WORD32.exp(exponents, 5), 12) * counts).sum(axis=-1, keepdims=True)
    return np.where(counts, y.zero_points + shift_half_away(exponents - log_of_sum(total), 22), int(y.bounds[0]))


def float_table_log_softmax(x: Tensor, y: Tensor) -> Ints:
    """Float32 throughout, summed from first to last, ties to even."""
    scale, stored, largest, log_sum = _float32_parts(x)
    return _in_output_steps(scale * stored - (scale * largest + log_sum), y)


def fused_table_log_softmax(x: Tensor, y: Tensor) -> Ints:
    """The same with fused multiply-adds."""
    scale, stored, largest, log_sum = _float32_parts(x)
    offset = floats.fused_multiply_add(scale, largest, log_sum)
    return _in_output_steps(floats.fused_multiply_add(scale, stored, -offset), y)


def _float32_parts(x: Tensor) -> tuple[Array, Array, Array, Array]:
    """The scale, the stored values, each row's greatest, and the logarithm of its sum of exponentials."""
    scale, stored = x.scales.astype(np.float32), x.wide.astype(np.float32)
    largest = stored.max(axis=-1, keepdims=True)
    powers = floats.exp((scale * (stored - largest)).astype(np.float64)).astype(np.float32)
    total = np.add.accumulate(powers, axis=-1)[..., -1:]
    return scale, stored, largest, log(total.astype(np.float64)).astype(np.float32)


def _in_output_steps(real: Array, y: Tensor) -> Ints:
    return y.zero_points + to_ints(round_half_even(real / y.scales))


def _q31(value: float) -> int:
    return round(value * 2**31)


def _bit_length(x: Ints) -> Ints:
    return np.asarray(np.frexp(x)[1], np.int64)


def _shifted(x: Ints, left: Ints) -> Ints:
    shifted: Ints = x << np.maximum(left, 0) >> np.maximum(-left, 0)
    return shifted


LOG_SOFTMAX: Step[Callable[[Tensor, Tensor], Ints]] = Step("log_softmax", fixed_point_log_softmax)

_ON_ARM = [f"{name}:arm64" for name in TFLITE_OPTIMIZED]
PROFILE_RULES = [
    ((*TFLITE_OPTIMIZED, "onert"), rule("log_softmax", LOG_SOFTMAX.to(float_table_log_softmax)).when(quantized)),
    (_ON_ARM, rule("log_softmax", LOG_SOFTMAX.to(fused_table_log_softmax)).when(quantized)),
]
