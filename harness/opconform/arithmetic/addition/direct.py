"""Ways to add that take each operand straight to the output's scale, and round once."""

import math
from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.fixed_point import shift_half_away, shift_half_up, to_ints
from opconform.arithmetic.scaling.multiplier import float32_multiplier
from opconform.core.case import Case
from opconform.core.tensor import Ints


def direct_sum_half_up(case: Case, sign: int, arithmetic: Arithmetic) -> Ints:
    """20 bits, ties upward. XNNPACK adds this way."""
    return direct_sum(case, sign, 20, shift_half_up)


def direct_sum_half_away(case: Case, sign: int, arithmetic: Arithmetic) -> Ints:
    """21 bits, ties away from zero. onnxruntime adds this way on Arm."""
    return direct_sum(case, sign, 21, shift_half_away)


def direct_sum(case: Case, sign: int, bits: int, rounding_shift: Callable[[Ints, int], Ints]) -> Ints:
    """`z + (a·q1 ± b·q2) / 2^k`, with `q = even(2^k · s / s_out)` and the larger `q` in [2^bits, 2^(bits+1)]."""
    (a, b), y = case.inputs, case.output
    ratios = float32_multiplier(np.concatenate([a.scales, b.scales]), 1.0, y.scales)
    shift = max(bits + 1 - math.frexp(ratios.max())[1], 0)
    q1, q2 = to_ints(np.rint(np.ldexp(ratios, shift)).clip(max=2**40))  # past that, any sum but 0 saturates
    return y.zero_points + rounding_shift(a.minus_zero_point * q1 + sign * b.minus_zero_point * q2, min(shift, 62))
