"""The integer steps that quantized operators are made of. docs/reference/arithmetic.md derives them.

Every step is exact: nothing wraps, however large the operands.
"""

import numpy as np

from opconform.arithmetic.observe import observed
from opconform.core.tensor import Array, Floats, Ints

FAR = 2**61  # saturates every output type, and leaves room to add a zero point


@observed
def round_half_away(x: Array) -> Array:
    """Round floats to whole floats, ties away from zero, as C's `round` does."""
    fraction, whole = np.modf(x)
    rounded: Array = whole + np.trunc(2 * fraction)
    return rounded


@observed
def round_half_even(x: Array) -> Array:
    """Round floats to whole floats, ties to even, as a CPU's conversion does."""
    rounded: Array = np.rint(x)
    return rounded


def to_ints(x: Array) -> Ints:
    """Whole floats or Python integers as int64, saturating."""
    ints: Ints = np.minimum(np.maximum(x, -FAR), FAR).astype(np.int64)
    return ints


@observed
def quantize_multiplier(real: Floats) -> tuple[Ints, Ints]:
    """`(q, e)` with `real ≈ q · 2^(e - 31)` and `2^30 ≤ |q| < 2^31`. Below 2^-32 both are 0."""
    fraction, exponent = np.frexp(np.asarray(real, np.float64))
    q = round_half_away(fraction * 2.0**31).astype(np.int64)
    carried = np.abs(q) >> 31  # rounding up may reach 2^31
    e = exponent + carried
    representable = e >= -31
    return (q >> carried) * representable, e * representable


@observed
def multiply_shift_half_up(x: Ints, factor: Ints, shift: Ints) -> Ints:
    """`x · factor / 2^shift`, ties upward: -2.5 is -2. A negative shift multiplies."""
    left, right = np.maximum(-shift, 0), np.maximum(shift, 0)
    bits = int(np.abs(x).max()).bit_length() + int(np.abs(factor).max()).bit_length() + int(left.max())
    if bits <= 62 and right.max() <= 62:
        return shift_half_up(x * factor << left, right)
    x, factor, left, right = (np.array(part, object, ndmin=1) for part in (x, factor, left, right))
    return to_ints(shift_half_up(x * factor << left, right))


@observed
def shift_half_away(x: Ints, shift: Ints | int) -> Ints:
    """`x / 2^shift`, ties away from zero: -2.5 is -3. gemmlowp calls it RoundingDivideByPOT."""
    rounded: Ints = np.sign(x) * shift_half_up(np.abs(x), shift)
    return rounded


@observed
def shift_half_up(x: Ints, shift: Ints | int) -> Ints:
    """`x / 2^shift`, ties upward: -2.5 is -2. Arm's rounding shift does this."""
    return (x + (1 << shift >> 1)) >> shift


@observed
def shift_down(x: Ints, shift: Ints | int) -> Ints:
    """`x / 2^shift`, rounded down: -2.25 is -3. A plain arithmetic shift does this."""
    return x >> shift


@observed
def divide_half_away(x: Ints, divisor: Ints | int) -> Ints:
    """Divide by a positive divisor, ties away from zero: 5/2 is 3 and -5/2 is -3."""
    magnitude = (np.abs(x) + divisor // 2) // divisor
    return np.where(x < 0, -magnitude, magnitude)


def high_multiply(acc: Ints, multiplier: Floats) -> tuple[Ints, Ints]:
    """The first of two roundings: `acc · multiplier · 2^r`, ties upward, and the right shift `r` that is still due."""
    q, e = quantize_multiplier(multiplier)
    return multiply_shift_half_up(acc, q, 31 - np.maximum(e, 0)), np.maximum(-e, 0)
