"""The kinds of values that an input can be given."""

import math

import numpy as np

from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Tensor


def draw_floats(x: Tensor, kind: str, size: float, rng: RandomGenerator, bounds: tuple[float, float]) -> Array:
    """Draw within `±size`, except for `extremes`, `special` and `every`. Two kinds leave the finite numbers."""
    values = _floats(x, kind, size, rng)
    if bounds != x.bounds:  # the operand has a range of its own: mirror what lies outside, and clamp the rest
        inside = (values >= bounds[0]) & (values <= bounds[1])
        values = np.clip(np.nan_to_num(np.where(inside, values, -values)), *bounds)
    return np.asarray(values, x.dtype)


def _floats(x: Tensor, kind: str, size: float, rng: RandomGenerator) -> Array:
    if kind in ("min", "max"):
        return np.full(x.shape, size if kind == "max" else -size)
    if kind == "sweep":
        return np.asarray((2 * _ramp(x) - 1) * size)
    if kind == "every":
        return _whole_domain(x, rng)
    unit = 2 * rng.fractions(x.shape) - 1
    top = math.frexp(x.bounds[1])[1]  # 128 for float32
    if kind == "extremes":  # of magnitude; products and sums of them still fit the type
        exponents = [int(exponent * top / 128) for exponent in (-30, -12, 0, 12, 30)]
        return np.asarray(np.ldexp(unit, rng.pick(exponents, x.shape).astype(np.int32)))
    if kind == "ties":  # few distinct values, so that maxima tie and sums cancel
        return np.asarray(np.rint(unit * 4) * size / 4)
    if kind == "special":
        subnormals = x.type.least_normal / 16, -x.type.least_normal * x.type.epsilon
        special = (np.inf, -np.inf, np.nan, *x.bounds[::-1], *subnormals, 0.0, -0.0, 2.0 ** (top // 4))
        return np.where(rng.fractions(x.shape) < 0.25, rng.pick(special, x.shape), unit * size)
    if kind == "non_finite":  # so few that most sums meet none, and the others only one
        values, places = np.asarray(unit * size), rng.fractions((x.size,)).argsort(kind="stable")[:3]
        values.flat[places] = (np.inf, -np.inf, np.nan)[: len(places)]
        return values
    return np.asarray((-np.abs(unit) if kind == "negative" else unit) * size)


def draw_integers(x: Tensor, kind: str, bounds: tuple[int, int], spread: int, rng: RandomGenerator) -> Array:
    """Draw within `spread` of the zero point, except for the kinds that name the bounds."""
    least, most = bounds
    zero = x.quantization.shared_zero_point
    if kind in ("min", "max"):
        return np.full(x.shape, most if kind == "max" else least, x.dtype)
    if kind == "sweep":
        return np.asarray(np.rint(least + _ramp(x) * min(most - least, 2**53)), np.int64).astype(x.dtype)
    if kind == "every":
        return np.asarray(_whole_domain(x, rng).clip(least, most), x.dtype)
    if kind in ("extremes", "special"):
        near_zero = (max(zero - 1, least), zero, min(zero + 1, most))
        return np.asarray(
            rng.pick((least, least, min(least + 1, most), *near_zero, max(most - 1, least), most, most), x.shape),
            x.dtype,
        )
    low, high = max(zero - spread, least), min(zero + spread, most)
    if kind == "negative":  # both as a real number and, where the type has a sign, as stored
        high = max(low, min(zero, 0 if low < 0 else zero) - 1)
    draw = rng.integers if high - low < 2**32 else rng.wide_integers
    return np.asarray(draw(low, high, x.shape), x.dtype)


def draw_within(x: Tensor, wanted: tuple[float, float], rng: RandomGenerator) -> Array:
    """Draw stored values uniformly from a range that the type holds."""
    low, high = wanted
    if x.is_float:
        return np.asarray(low + (high - low) * rng.fractions(x.shape), x.dtype)
    draw = rng.integers if high - low < 2**32 else rng.wide_integers
    return np.asarray(draw(math.ceil(low), math.floor(high), x.shape), x.dtype)


def onto_ties(x: Array, scale: float, rng: RandomGenerator) -> Array:
    """Move floats to the halves between two quantized values, or one float32 step to either side."""
    halves = np.asarray((np.floor(x / scale) + 0.5) * scale, np.float32)
    return np.asarray(halves.view(np.int32) + rng.pick((0, 0, -1, 1), x.shape), np.int32).view(np.float32)


def _whole_domain(x: Tensor, rng: RandomGenerator) -> Array:
    """Take each finite value of a type of up to 16 bits, or some from each binade of a wider one, in a random order.

    A smaller tensor gets a random part of them, and a larger one repeats them.
    """
    if x.type.bits > 16:
        values = _binades(x, rng)
    elif x.is_float:
        with np.errstate(invalid="ignore"):
            values = np.arange(2**16, dtype=np.uint16).view(x.dtype).astype(np.float64)
    else:
        values = np.arange(int(x.bounds[0]), int(x.bounds[1]) + 1)
    values = values[np.isfinite(values)]
    return np.resize(values[rng.fractions(values.shape).argsort(kind="stable")], x.shape)


def _binades(x: Tensor, rng: RandomGenerator) -> Array:
    """Of each sign: 0, and from each power of two that power, the last value below the next, and six between."""
    exponents = np.arange(-149, 128, dtype=np.int32) if x.is_float else np.arange(x.type.bits - 1, dtype=np.int32)
    mantissas = np.column_stack([np.ones(len(exponents)), 1 + rng.fractions((len(exponents), 6))])
    between = np.ldexp(mantissas, exponents[:, None]).astype(x.dtype)
    last = np.ldexp(2 - 2.0**-23, exponents).astype(x.dtype) if x.is_float else between[:, 0] - 1 + between[:, 0]
    positive = np.concatenate([between.ravel(), last, np.zeros(1, x.dtype)])
    return np.concatenate([positive, -positive])


def _ramp(x: Tensor) -> Array:
    """From 0 to 1 in equal steps."""
    return np.reshape(np.arange(x.size) / max(x.size - 1, 1), x.shape)
