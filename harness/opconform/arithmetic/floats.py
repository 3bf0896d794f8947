"""Float64 steps that give the same bits on every platform, and the error that float32 may add to them.

numpy's `sum`, `matmul` and `exp` choose their order and method by CPU, which would change a golden's digest.
"""

import math

import numpy as np

from opconform.core.dtypes import FLOAT32
from opconform.core.tensor import Array, Floats

EPSILON = FLOAT32.epsilon
TINY = FLOAT32.least_normal
_TERMS_AT_ONCE = 2**20
_SUMS_AT_ONCE = 2**15  # they and their next terms fit the processor's cache
_FEW_SUMS = 2**9  # with fewer, a call of numpy for each term costs more than it saves


def sum_bound(terms: Array | int, magnitude: Floats) -> Floats:
    """How far a sum of this many terms may be off, in any order, if `magnitude` is their Σ|term|."""
    return (terms + 2) * EPSILON * magnitude + terms * TINY


def ordered_sum(x: Floats, axis: int) -> Floats:
    """Add from first to last."""
    total: Floats = np.add.accumulate(x, axis=axis).take(-1, axis=axis)
    return total


def ordered_matmul(rows: Floats, columns: Floats) -> Floats:
    """`rows @ columns` for `[group, row, k]` and `[group, k, column]`, adding from first to last."""
    groups, _, width = columns.shape
    if groups * rows.shape[1] * width >= _FEW_SUMS:
        step = max(1, _SUMS_AT_ONCE // (groups * width))
        parts = (rows[:, start : start + step] for start in range(0, rows.shape[1], step))
        return np.concatenate([_term_by_term(part, columns) for part in parts], axis=1)
    step = max(1, _TERMS_AT_ONCE // columns.size)
    blocks = (rows[:, start : start + step, :, None] for start in range(0, rows.shape[1], step))
    return np.concatenate([ordered_sum(block * columns[:, None], axis=2) for block in blocks], axis=1)


def quick_matmul(rows: Floats, columns: Floats, bias: Floats) -> Floats:
    """`ordered_matmul(rows, columns) + bias` to the last bit of float32, for factors that float32 holds.

    numpy's own product is many times faster, and its order moves a sum by a known amount at most. Only the few sums
    that lie so near a tie between two float32s are added again, in order.
    """
    total: Floats = rows @ columns
    total += bias
    magnitude = max(rows.max(), -rows.min()) * np.abs(columns).sum(axis=1, keepdims=True) + np.abs(bias)  # at most
    doubt = (rows.shape[2] + 2) * 2.0**-52 * magnitude
    is_near = (total - doubt).astype(np.float32) != (total + doubt).astype(np.float32)
    group, row, column = near = np.unravel_index(np.flatnonzero(is_near), total.shape)
    if group.size > total.size // 16:  # as where values are not finite, or many sums are 0
        return ordered_matmul(rows, columns) + bias
    sums = ordered_sum(rows[group, row] * columns[group, :, column], axis=1)
    total[near] = sums + np.broadcast_to(bias, total.shape)[near]
    return total


def _term_by_term(rows: Floats, columns: Floats) -> Floats:
    """Give every sum its first term, then every sum its second, and so on. Each sum keeps its order."""
    if rows.shape[1] > columns.shape[2]:  # numpy is fastest along a long last axis
        return _term_by_term(columns.swapaxes(1, 2), rows.swapaxes(1, 2)).swapaxes(1, 2)
    left, right = rows.transpose(2, 0, 1)[..., None], np.ascontiguousarray(columns.swapaxes(0, 1))[:, :, None]
    total: Floats = np.multiply(left[0], right[0], order="C")
    term = np.empty_like(total)
    for a, b in zip(left[1:], right[1:], strict=True):
        total += np.multiply(a, b, out=term)
    return total


def exp(x: Floats) -> Floats:
    """`e^x` to about 13 digits: a power of two times a Taylor series."""
    ln2 = 0.6931471805599453
    x = np.clip(x, -1000, 1000)
    twos = np.rint(np.nan_to_num(x) / ln2)
    rest = x - twos * ln2
    series = np.zeros_like(rest)
    for n in range(13, -1, -1):
        series = series * rest + 1 / math.factorial(n)
    return np.ldexp(series, twos.astype(np.int32))


def fused_multiply_add(a: Array, b: Array, c: Array) -> Array:
    """`a · b + c` of float32 operands with one rounding, as float32."""
    a, b, c = (np.asarray(x, np.float32).astype(np.float64) for x in (a, b, c))
    product = a * b  # exact
    total = product + c
    part = total - product
    lost = (product - (total - part)) + (c - part)
    # An inexact sum moves to its odd neighbour, so that rounding again cannot meet a false tie.
    nudge = (lost != 0) & np.isfinite(lost) & (np.asarray(total).view(np.int64) & 1 == 0)
    return np.where(nudge, np.nextafter(total, np.copysign(np.inf, lost)), total).astype(np.float32)
