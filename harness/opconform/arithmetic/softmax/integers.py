"""Softmax in integers alone: a series for 8-bit values, and interpolated tables for int16."""

from collections.abc import Callable
from functools import cache

import numpy as np

from opconform.arithmetic import Step, floats
from opconform.arithmetic.fixed_point import quantize_multiplier, round_half_away, shift_half_away, shift_half_up
from opconform.arithmetic.scaling.rescale import NO_OFFSET, Rescale, double_rounding, single_rounding
from opconform.arithmetic.series import WORD32
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints


def input_multiplier(case: Case, real: str = "float64") -> Floats:
    """Takes a difference from the row's maximum to 26 fractional bits or, for int16, to the steps of the table."""
    x = case.inputs[0]
    scaled: Floats = (x.scales * case.attrs["beta"]).astype(real).astype(np.float64)
    return scaled / (10 / 65535) if x.dtype == "int16" else np.minimum(scaled * 2**26, WORD32.one)


def fixed_point_softmax(case: Case) -> Ints:
    """A polynomial for the exponential and Newton's method for the reciprocal. TFLite's 8-bit reference."""
    return normalized_powers(case, lambda total: total)


def normalized_powers(case: Case, keep: Callable[[Ints], Ints]) -> Ints:
    """That softmax, with `keep` for what remains of each row's sum."""
    x, y = case.inputs[0], case.output
    exponents = double_rounding(_below_maximum(x.wide), input_multiplier(case), NO_OFFSET)
    powers = WORD32.exp(np.maximum(exponents, -(2**31)), 5) * (_below_maximum(x.wide) >= least_difference(case))
    total = keep(shift_half_away(powers, 12).sum(axis=-1, keepdims=True))  # 19 fractional bits
    bits = _bit_length(total)
    reciprocal = WORD32.one_over_one_plus(_leading_bits(total, bits, 32) - 2**31)
    output_bits = 8 * np.dtype(y.dtype).itemsize
    return y.zero_points + shift_half_away(WORD32.times(reciprocal, powers), bits + 11 - output_bits)


def least_difference(case: Case) -> int:
    """Below this difference from the maximum an 8-bit input counts as minus infinity: its shift alone passes -31."""
    _, shift = quantize_multiplier(input_multiplier(case))
    return -min(int(np.ldexp(31.0, 26 - int(shift[0]))), 2**31)


def interpolated_softmax(case: Case) -> Ints:
    """Two tables of 513 entries, read with linear interpolation. TFLite's int16 reference."""
    return interpolate(case, input_multiplier(case), "float32")


def interpolated_softmax_once(case: Case) -> Ints:
    """The same with the exponents rescaled by `single_rounding`."""
    return interpolate(case, input_multiplier(case), "float32", single_rounding)


def float64_interpolated_softmax(case: Case) -> Ints:
    """The same with tables that are sampled in float64, which moves a few of their entries by 1. LiteRT has them."""
    return interpolate(case, input_multiplier(case), "float64")


def float32_beta_softmax(case: Case) -> Ints:
    """Those tables, with the product of the scale and beta rounded to float32. TensorFlow's interpreter does that."""
    return interpolate(case, input_multiplier(case, "float32"), "float64")


def interpolate(case: Case, multiplier: Floats, real: str, rescale: Rescale = double_rounding) -> Ints:
    """The int16 softmax, with tables that are sampled in the type `real`."""
    exponents = rescale(_below_maximum(case.inputs[0].wide), multiplier, NO_OFFSET)
    powers = _look_up(_exp_table(real), exponents + 32767)
    total = powers.sum(axis=-1, keepdims=True)
    bits = _bit_length(total)
    reciprocal = _look_up(_reciprocal_table(real), shift_half_up(_leading_bits(total, bits, 31), 14) - 3 * 2**15)
    return shift_half_up(powers * reciprocal, bits - 1)


def _below_maximum(x: Ints) -> Ints:
    differences: Ints = x - x.max(axis=-1, keepdims=True)
    return differences


def _bit_length(x: Ints) -> Ints:
    return np.asarray(np.frexp(x)[1], np.int64)


def _leading_bits(x: Ints, bits: Ints, count: int) -> Ints:
    leading: Ints = x << np.maximum(count - bits, 0) >> np.maximum(bits - count, 0)
    return leading


def _look_up(table: Ints, x: Ints) -> Ints:
    index, offset = np.divmod(np.clip(x, -32768, 32767) + 32768, 128)
    value: Ints = table[index] + shift_half_up((table[index + 1] - table[index]) * offset, 7)
    return value


@cache
def _exp_table(real: str) -> Ints:
    return _table(lambda x: floats.exp(x.astype(np.float64)).astype(real), -65535, 0, 10, real)


@cache
def _reciprocal_table(real: str) -> Ints:
    return _table(lambda x: 1 / (1 + x), 0, 65535, 1, real)


def _table(function: Callable[[Array], Array], first: int, last: int, width: int, real: str) -> Ints:
    """Samples of the type `real`, each moved by half of the error that interpolation makes at the next midpoint."""
    unit, output_unit = np.array([width, 2], real) / 65535
    start, end = unit * first, unit * last
    step = (end - start) / 512
    gain = 65536 / (output_unit * 32767 - output_unit * -32768)
    points = start + np.arange(513, dtype=real) * step
    exact = function(points) * gain
    samples = round_half_away(exact[:-1])
    error = round_half_away((exact[1:] + samples) / 2) - round_half_away(function(points[:-1] + step / 2) * gain)
    table = np.append(samples - round_half_away(error / 2), round_half_away(function(np.array([end])) * gain))
    clipped: Ints = np.clip(table, -32768, 32767).astype(np.int64)
    return clipped


SOFTMAX: Step[Callable[[Case], Ints]] = Step("softmax", fixed_point_softmax)
