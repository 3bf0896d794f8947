"""How far a long float32 sum may be off. docs/reference/arithmetic.md derives it.

`floats.sum_bound` holds for any order and any luck, and so grows until it admits wrong kernels. The bound here uses
that a kernel picks its order without looking at the values, and that the roundings of unlike terms cancel.
"""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from opconform.arithmetic.floats import sum_bound
from opconform.core.dtypes import FLOAT32, DType
from opconform.core.tensor import Array, Floats, Ints

SHORT = 64  # up to this many terms the worst case is tight enough to show float16 inputs
_SPREAD = 4  # independent errors, uniform in ±e, exceed 4 · √n · e less than once in 10^10 sums
_TERMS_AT_ONCE = 2**16


def bound_of_sums(terms: Floats, counts: Array | int) -> Floats:
    """How far each sum along the last axis may be off. `counts` leaves out zeros that only fill the axis."""
    worst = sum_bound(counts, np.abs(terms).sum(axis=-1))
    if terms.shape[-1] <= SHORT:
        return worst
    likely = long_sum_bounds(in_parts(terms.reshape(-1, terms.shape[-1]), terms.shape[-1]))
    return np.minimum(worst, likely.reshape(worst.shape))


def in_parts(sums: Array, count: int) -> Iterator[Array]:
    """Split along the first axis, so that the terms of a part, `count` to each sum, fit the processor's cache."""
    step = max(1, _TERMS_AT_ONCE // count)
    return (sums[start : start + step] for start in range(0, len(sums), step))


def long_sum_bounds(parts: Iterable[Floats], accumulator: DType = FLOAT32) -> Floats:
    """How far the sum of each row may be off, for parts of `[row, term]`."""
    return np.concatenate([_long_sum_bound(terms, accumulator) for terms in parts])


def least_long_sum_bound(count: int, total: Floats, magnitude: Floats, squares: Floats) -> Floats:
    """What a long sum's bound is at least, from Σt, Σ|t| and Σt² alone: by Parseval, some wave reaches √Σt²."""
    additions = _SPREAD * math.sqrt(count) * _largest_rounding(total, np.sqrt(squares), FLOAT32)
    return _bound(count, total, magnitude, additions, FLOAT32)


def _long_sum_bound(terms: Floats, accumulator: DType) -> Floats:
    count, sizes, total = terms.shape[1], np.abs(terms), terms.sum(axis=1)
    rounding = _largest_rounding(total, _strongest_wave(terms), accumulator)
    vanishing = sizes <= rounding[:, None]
    near = np.floor(terms / rounding[:, None]).astype(np.int64)
    equal = terms.astype(accumulator.storage).astype(np.float32).view(np.int32).astype(np.int64)
    pairs = np.maximum(_pairs_alike(near, ~vanishing), _pairs_alike(equal, ~vanishing))
    cancelling = _SPREAD * np.sqrt(np.maximum(pairs, count)) * rounding
    drifting = (sizes * vanishing).sum(axis=1) + count * _least_gap(terms, accumulator) / 2
    return _bound(count, total, sizes.sum(axis=1), np.minimum(cancelling + drifting, count * rounding), accumulator)


def _bound(count: int, total: Floats, magnitude: Floats, additions: Floats, accumulator: DType) -> Floats:
    """The additions' error, two roundings for each term and two for the result, and room for flushes to zero."""
    return additions + accumulator.epsilon * (magnitude + np.abs(total)) + count * accumulator.least_normal


def _largest_rounding(total: Floats, wave: Floats, accumulator: DType) -> Floats:
    """Of one addition. A partial sum is (Σt + Σ±t) / 2, with + for the terms in it, and `wave` stands for Σ±t."""
    return np.maximum(accumulator.epsilon / 2 * (np.abs(total) + wave) / 2, accumulator.least_normal)


def _strongest_wave(terms: Floats) -> Floats:
    """The largest Fourier coefficient of each row. Runs, lanes and transposed loops all pick terms in waves."""
    length = 2 ** math.ceil(math.log2(1.5 * terms.shape[1]))  # padded, so that no wave falls between two frequencies
    strongest: Floats = np.abs(np.fft.rfft(terms, length)).max(axis=1)
    return strongest


def _pairs_alike(keys: Ints, counted: Array) -> Floats:
    """Σm² of each row, over its groups of m terms with one key.

    It is taken from the steps of a histogram, so terms that spread evenly over neighbouring keys count as unlike.
    """
    rows, bins = len(keys), keys.shape[1] | 1  # odd, as the keys of round numbers differ by powers of two
    places = keys % bins + bins * np.arange(rows)[:, None]
    histogram = np.bincount(places[counted], minlength=rows * bins).reshape(rows, bins)
    steps = histogram - np.roll(histogram, 1, axis=1)
    pairs: Floats = (steps * steps).sum(axis=1) / 2
    return pairs


def _least_gap(terms: Floats, accumulator: DType) -> Floats:
    """Between two terms of each row that differ by more than their rounding. Terms on an even grid may all drift."""
    ascending = np.sort(terms, axis=1)
    gaps = np.diff(ascending, axis=1)
    least: Floats = np.where(gaps > 2 * accumulator.epsilon * np.abs(ascending[:, 1:]), gaps, np.inf).min(
        axis=1, initial=np.inf
    )
    return least
