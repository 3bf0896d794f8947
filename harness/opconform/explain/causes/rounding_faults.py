"""Rounding steps that no runtime means to take, but that kernels take by mistake."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic.fixed_point import (
    divide_half_away,
    high_multiply,
    quantize_multiplier,
    round_half_away,
    shift_half_away,
    to_ints,
)
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.pooling.maximum import maximum_with_nan
from opconform.arithmetic.scaling.quantize import Quantize
from opconform.arithmetic.scaling.rescale import Rescale
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array, Ints, Tensor

Rounding = Callable[[Array], Array]  # of floats to whole floats

half_away: Rounding = round_half_away
half_even: Rounding = np.rint
downward: Rounding = np.floor
toward_zero: Rounding = np.trunc


def half_up(x: Array) -> Array:
    return np.floor(x) + (x - np.floor(x) >= 0.5)


def half_down(x: Array) -> Array:
    return -half_up(-x)


def half_toward_zero(x: Array) -> Array:
    return np.where(x < 0, half_up(x), half_down(x))


def rescale_once(rounding: Rounding) -> Rescale:
    """The product with the 31-bit multiplier, rounded once."""

    def rescale(acc: Ints, m: Array, z: Ints) -> Ints:
        q, e = quantize_multiplier(m)
        return z + to_ints(rounding(np.ldexp(acc.astype(np.longdouble) * q, (e - 31).astype(np.int32))))

    return rescale


def rescale_real(rounding: Rounding) -> Rescale:
    return lambda acc, m, z: z + to_ints(rounding(acc * m))


def rescale_with_shift(rounding: Rounding) -> Rescale:
    """The usual high multiply, then a shift that rounds in this way."""

    def rescale(acc: Ints, m: Array, z: Ints) -> Ints:
        high, shift = high_multiply(acc, m)
        return z + to_ints(rounding(high / 2.0**shift))

    return rescale


def rescale_with_multiply(rounding: Rounding) -> Rescale:
    """A high multiply that rounds in this way, then the usual shift."""

    def rescale(acc: Ints, m: Array, z: Ints) -> Ints:
        shift = np.maximum(-quantize_multiplier(m)[1], 0)
        return z + shift_half_away(rescale_once(rounding)(acc, m * 2.0**shift, 0 * z), shift)

    return rescale


def narrowings(bits: int) -> list[Callable[[Ints], Ints]]:
    """List the ways to force a sum into so many bits: it wraps with a sign or without, or it saturates."""
    half = 2 ** (bits - 1)
    return [lambda x: (x + half) % (2 * half) - half, lambda x: x % (2 * half), lambda x: np.clip(x, -half, half - 1)]


def before(narrow: Callable[[Ints], Ints], step: Callable[..., Ints]) -> Callable[..., Ints]:
    """Narrow the first argument of a step."""
    return lambda total, *others: step(narrow(total), *others)


def narrow_average(narrow: Callable[[Ints], Ints]) -> Callable[[Ints, Array, Tensor], Ints]:
    return lambda taps, counted, x: divide_half_away(narrow(taps.sum(axis=-2)), counted.sum(axis=-2))


def narrow_rounded_sum(narrow: Callable[[Ints], Ints]) -> Callable[[Ints, Array, Tensor], Ints]:
    """As `narrow_average`, where half the count is added in the narrow type too."""

    def average(taps: Ints, counted: Array, x: Tensor) -> Ints:
        total, count = taps.sum(axis=-2), counted.sum(axis=-2)
        rounded = narrow(total + np.where(total < 0, -(count // 2), count // 2))
        return np.asarray(np.sign(rounded) * (np.abs(rounded) // count))

    return average


def _left_shift(m: Array) -> Ints:
    return np.maximum(quantize_multiplier(m)[1], 0)


def without_left_shift(rescale: Rescale) -> Rescale:
    return lambda acc, m, z: rescale(acc, m / 2.0 ** _left_shift(m), z)


def with_wrapping_left_shift(rescale: Rescale) -> Rescale:
    return lambda acc, m, z: without_left_shift(rescale)(wraparound(acc << _left_shift(m).clip(max=32)), m, z)


def with_wrapping_right_shift(rescale: Rescale) -> Rescale:
    return lambda acc, m, z: rescale(acc, m * 2.0 ** (np.maximum(-np.frexp(m)[1], 0) // 32 * 32), z)


def average(rounding: Rounding) -> Callable[[Ints, Array, Tensor], Ints]:
    return lambda taps, counted, x: to_ints(rounding(taps.sum(axis=-2) / counted.sum(axis=-2)))


def quantize(rounding: Rounding) -> Quantize:
    return lambda x, s, z: z + to_ints(np.nan_to_num(rounding(x.astype(np.float32) / s.astype(np.float32))))


def wrap(output: Tensor) -> Callable[[Array, float, float], Array]:
    """An activation's ends still clamp, but the type's own do not."""
    least, most = map(int, output.bounds)

    def clamp(x: Array, low: float, high: float) -> Array:
        x = np.clip(x, low if low > least else None, high if high < most else 2**62)
        return np.asarray((x - least) % (most - least + 1) + least)

    return clamp


def maximum_from(start: float, taps: Array, counted: Array) -> Array:
    return np.asarray(np.fmax(np.fmax.reduce(np.where(counted, taps, start), axis=-2), start))


def maximum_at_least_finite(taps: Array, counted: Array) -> Array:
    """The maximum that starts from the least finite float32 and, unlike `maximum_from`, keeps NaN."""
    return np.asarray(np.maximum(maximum_with_nan(taps, counted), -FLOAT32_MAX))
