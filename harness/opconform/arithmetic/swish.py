"""hard_swish of 8-bit values in 16-bit fixed point."""

from typing import TYPE_CHECKING

import numpy as np

from opconform.arithmetic.fixed_point import quantize_multiplier, shift_half_away
from opconform.arithmetic.series import WORD16
from opconform.case import Case
from opconform.tensor import Floats, Ints

if TYPE_CHECKING:
    from opconform.arithmetic import Arithmetic

_MOST_LEFT = 24  # any further shift saturates as well


def fixed_point_swish(case: Case, arithmetic: "Arithmetic") -> Ints:
    """The input times its gate, truncated toward zero, then a shift with ties away from zero. TFLite's."""
    x, y = case.inputs[0], case.output
    fine, fine_scale = x.centred << 7, x.scales / 2**7
    gate = _gate(fine, arithmetic.multiplier(fine_scale, 1.0, np.array([3 / 2**15])))
    q, e = _short(arithmetic.multiplier(fine_scale, 1.0, y.scales))
    product = gate * WORD16.times(fine, q)
    truncated = np.sign(product) * (np.abs(product) >> 15)
    return y.zero_points + shift_half_away(truncated << max(e, 0), max(-e, 0))


def _gate(x: Ints, multiplier: Floats) -> Ints:
    """`(x + 3) / 6` within [0, 1), with 15 fractional bits. Saturation at 16 bits is what clamps it."""
    q, e = _short(multiplier)
    if e > 0:  # the last doubling waits, so that a value that saturates early still does so in the end
        third = _saturated(WORD16.times(_saturated(x << (e - 1)), q) << 1)
    else:
        third = shift_half_away(WORD16.times(x, q), -e)
    return (third + 2**15) >> 1


def _short(multiplier: Floats) -> tuple[int, int]:
    """`(q, e)` with `multiplier ≈ q · 2^(e - 15)`."""
    q, e = (int(part[0]) for part in quantize_multiplier(np.minimum(multiplier, 2.0**_MOST_LEFT)))
    return min((q + 2**15) >> 16, WORD16.one), e


def _saturated(x: Ints) -> Ints:
    return np.clip(x, -32768, 32767)
