"""hard_swish of 8-bit values in 16-bit fixed point."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.fixed_point import quantize_multiplier, shift_down, shift_half_away, shift_half_up
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.series import WORD16
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints

Shift = Callable[[Ints, int], Ints]
_MOST_LEFT = 24  # any further shift saturates as well


def fixed_point_swish(case: Case, arithmetic: Arithmetic) -> Ints:
    """The input times its gate is truncated toward zero, and shifts send ties away from zero. TFLite's reference."""
    return swish(case, arithmetic, shift_toward_zero, shift_half_away)


def fixed_point_swish_up(case: Case, arithmetic: Arithmetic) -> Ints:
    """The product is rounded down, and shifts send ties upward, as Arm's SIMD instructions do."""
    return swish(case, arithmetic, shift_down, shift_half_up)


def saturating_left(x: Ints, shift: int) -> Ints:
    return _saturated(x << min(shift, _MOST_LEFT))


def shift_toward_zero(x: Ints, shift: int) -> Ints:
    shifted: Ints = np.sign(x) * shift_down(np.abs(x), shift)
    return shifted


def swish(case: Case, arithmetic: Arithmetic, narrow: Shift, shift: Shift, left: Shift = saturating_left) -> Ints:
    """`narrow` takes the product to 16 bits, `shift` rounds to the right, and `left` shifts the gate's input."""
    x, y = case.inputs[0], case.output
    fine, fine_scale = x.minus_zero_point << 7, x.scales / 2**7
    gate = _gate(fine, arithmetic[MULTIPLIER](fine_scale, 1.0, np.array([3 / 2**15])), shift, left)
    q, e = _short(arithmetic[MULTIPLIER](fine_scale, 1.0, y.scales))
    return y.zero_points + shift(narrow(gate * WORD16.times(fine, q), 15) << min(max(e, 0), _MOST_LEFT), max(-e, 0))


def _gate(x: Ints, multiplier: Floats, shift: Shift, left: Shift) -> Ints:
    """`(x + 3) / 6` within [0, 1), with 15 fractional bits. Saturation at 16 bits is what clamps it."""
    q, e = _short(multiplier)
    # The last doubling waits, so that a value that saturates early still does so in the end.
    product = WORD16.times(left(x, max(e - 1, 0)), q)
    third = _saturated(product << 1) if e > 0 else shift(product, -e)
    return (third + 2**15) >> 1


def _short(multiplier: Floats) -> tuple[int, int]:
    """`(q, e)` with `multiplier ≈ q · 2^(e - 15)`."""
    q, e = (int(part[0]) for part in quantize_multiplier(multiplier))
    return min((q + 2**15) >> 16, WORD16.one), e


def _saturated(x: Ints) -> Ints:
    return np.clip(x, -32768, 32767)
