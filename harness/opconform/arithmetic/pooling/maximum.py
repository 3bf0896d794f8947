"""Ways to take the maximum over `[..., tap, channel]`. They differ in what becomes of NaN and of -inf."""

from collections.abc import Callable
from functools import lru_cache, reduce

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import FAR
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array

Maximum = Callable[[Array, Array], Array]
Larger = Callable[[Array, Array], Array]


def maximum_with_nan(taps: Array, counted: Array) -> Array:
    """NaN if any tap that counts is NaN."""
    largest: Array = taps.max(axis=-2, where=counted, initial=-np.inf if taps.dtype.kind == "f" else -FAR)
    return largest


def maximum_without_nan(taps: Array, counted: Array) -> Array:
    """The maximum that starts from the least finite float32 and skips NaN."""
    largest: Array = np.fmax.reduce(taps, axis=-2, where=counted, initial=-FLOAT32_MAX)
    return largest


@lru_cache(maxsize=64)
def from_least(least: float) -> Maximum:
    def maximum_from_least_of_its_type(taps: Array, counted: Array) -> Array:
        """The maximum that starts from the least finite value of a 16-bit float and skips NaN."""
        largest: Array = np.fmax.reduce(taps, axis=-2, where=counted, initial=least)
        return largest

    return maximum_from_least_of_its_type


def maximum_skipping_nan(taps: Array, counted: Array) -> Array:
    """The maximum that starts from -inf and skips NaN."""
    largest: Array = np.fmax.reduce(taps, axis=-2, where=counted, initial=-np.inf)
    return largest


def maximum_padded_with_least(taps: Array, counted: Array) -> Array:
    """The same, but clipped padding holds the least finite float32."""
    return maximum_skipping_nan(np.where(counted, taps, -FLOAT32_MAX), np.array(True))


def first_if_nan(a: Array, b: Array) -> Array:
    """The larger, or `a` if either is NaN, as C++'s `std::max`."""
    return np.where(b > a, b, a)


def second_if_nan(a: Array, b: Array) -> Array:
    """The larger, or `b` if either is NaN, as x86's vector maximum."""
    return np.where(a > b, a, b)


def maximum_from_first(taps: Array, counted: Array) -> Array:
    """Start from the first tap that counts, and skip any later NaN."""
    return _fold(first_if_nan, taps, counted, from_first=True)


@lru_cache(maxsize=64)
def by_columns(width: int, stride: int, tail: int, larger: Larger, *, from_first: bool) -> Maximum:
    """For a kernel of this width. From column `tail` of the padded input on, the way down is scalar code."""

    def maximum_by_columns(taps: Array, counted: Array) -> Array:
        """Down each column of the window, then across. A column of padding holds the least finite float32."""
        starts = np.arange(taps.shape[-3])[:, None] * stride

        def column(i: int) -> Array:
            own = taps[..., i::width, :], counted[..., i::width, :]
            return np.where(starts + i < tail, _fold(larger, *own, from_first), _fold(first_if_nan, *own, from_first))

        return reduce(larger, map(column, range(width)))

    return maximum_by_columns


@lru_cache(maxsize=64)
def by_lanes(larger: Larger) -> Maximum:
    def maximum_by_lanes(taps: Array, counted: Array) -> Array:
        """Four lanes that start from the least finite float32, then the leftover taps, skipping their NaN."""
        rows = list(np.moveaxis(taps, -2, 0))
        whole, start = len(rows) // 4 * 4, np.full_like(rows[0], -FLOAT32_MAX)
        a, b, c, d = (reduce(larger, rows[lane:whole:4], start) for lane in range(4))
        return reduce(first_if_nan, rows[whole:], larger(larger(a, c), larger(b, d)))

    return maximum_by_lanes


def _fold(larger: Larger, taps: Array, counted: Array, from_first: bool) -> Array:
    """Start from the first tap that counts, or else from the least finite float32."""
    largest, started = np.array(-FLOAT32_MAX), np.array(not from_first)
    for tap, counts in zip(np.moveaxis(taps, -2, 0), np.moveaxis(counted, -2, 0), strict=True):
        largest = np.where(counts, np.where(started, larger(largest, tap), tap), largest)
        started = started | counts
    return largest


MAXIMUM: Step[Maximum] = Step("maximum", maximum_with_nan, on_stored_values=True)
