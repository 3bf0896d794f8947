"""What vector code does differently in a quantized sum: how it rescales an operand, and along which runs it goes."""

from itertools import groupby, zip_longest
from math import prod
from typing import NamedTuple

import numpy as np

from opconform.arithmetic.fixed_point import multiply_shift_half_up, quantize_multiplier
from opconform.case import Case
from opconform.tensor import Floats, Ints


def floor_then_round(acc: Ints, m: Floats, z: Ints) -> Ints:
    """A shift that floors, then a high multiply with ties upward.

    While the shift drops only the zeros of an operand's headroom, this is `single_rounding`.
    """
    q, e = quantize_multiplier(m)
    return z + multiply_shift_half_up(acc >> np.maximum(-e, 0), q, 31 - np.maximum(e, 0))


class Run(NamedTuple):
    """Neighbouring axes of the output along which the operands broadcast alike."""

    length: int
    repeated: str  # the operand that has length 1 along them: "a", "b" or ""


def runs(case: Case) -> list[Run]:
    """Innermost first. Axes of length 1 take no part."""
    a, b = case.inputs
    pairs = zip_longest(a.shape[::-1], b.shape[::-1], fillvalue=1)
    axes = [Run(max(m, n), "a" if m < n else "b" if n < m else "") for m, n in pairs if max(m, n) > 1]
    groups = groupby(axes, lambda axis: axis.repeated)
    return [Run(prod(axis.length for axis in group), repeated) for repeated, group in groups] or [Run(1, "")]
