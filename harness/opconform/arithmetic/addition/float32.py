"""Ways to add two quantized tensors in float32, or with `sign` -1 to subtract them. Ties go to even in all.

`x1` and `x2` are stored values, `z1` and `z2` their zero points, and `ri = si / s_out`.
"""

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.fixed_point import to_ints
from opconform.arithmetic.floats import fused_multiply_add
from opconform.arithmetic.scaling.dequantize import dequantized
from opconform.arithmetic.scaling.quantize import quotient_to_even
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, Tensor

_Term = tuple[Array, Array, Array]  # x, r and z


def fused_float_sum(case: Case, sign: int, arithmetic: Arithmetic) -> Ints:
    """`fma(x1, r1, fma(x2, r2, z - fma(r1, z1, r2·z2)))`. The operands swap if the first is broadcast along the run."""
    terms = _terms(case, sign)
    (x1, r1, z1), (x2, r2, z2) = terms[::-1] if _repeats(case.inputs[0], case) else terms
    offset = case.output.zero_points.astype(np.float32) - fused_multiply_add(r1, z1, r2 * z2)
    return to_ints(np.rint(fused_multiply_add(x1, r1, fused_multiply_add(x2, r2, offset))))


def unfused_float_sum(case: Case, sign: int, arithmetic: Arithmetic) -> Ints:
    """`(x1·r1 + (z - (r1·z1 + r2·z2))) + x2·r2`. The operands swap if only the second is broadcast along the run."""
    terms = _terms(case, sign)
    first, second = (_repeats(x, case) for x in case.inputs)
    (x1, r1, z1), (x2, r2, z2) = terms[::-1] if second and not first else terms
    offset = case.output.zero_points.astype(np.float32) - (r1 * z1 + r2 * z2)
    return to_ints(np.rint((x1 * r1 + offset) + x2 * r2))


def round_trip_sum(case: Case, sign: int, arithmetic: Arithmetic) -> Ints:
    """Dequantize both operands, add, and quantize."""
    (a, b), y = case.inputs, case.output
    return quotient_to_even(
        dequantized(a.minus_zero_point, a) + sign * dequantized(b.minus_zero_point, b), y.scales, y.zero_points
    )


def contracted_round_trip_sum(case: Case, sign: int, arithmetic: Arithmetic) -> Ints:
    """`fma(a, s1, b·s2) / s_out + z`. The operands swap if the first is broadcast along the run."""
    y, terms = case.output, [(x.minus_zero_point * k, x) for x, k in zip(case.inputs, (1, sign), strict=True)]
    (a, first), (b, second) = terms[::-1] if _repeats(case.inputs[0], case) else terms
    total = fused_multiply_add(a, first.scales, dequantized(b, second))
    return to_ints(np.rint(total / y.scales.astype(np.float32) + y.zero_points.astype(np.float32)))


def ratios(case: Case) -> Array:
    """`r1` and `r2`."""
    scales = np.concatenate([x.scales for x in case.inputs])
    return scales.astype(np.float32) / case.output.scales.astype(np.float32)


def _terms(case: Case, sign: int) -> list[_Term]:
    return [
        (x.values.astype(np.float32), ratio * k, x.zero_points.astype(np.float32))
        for x, ratio, k in zip(case.inputs, ratios(case)[:, None], (1, sign), strict=True)
    ]


def _repeats(x: Tensor, case: Case) -> bool:
    """Whether one value of x serves a whole run: the output's innermost axis that is longer than 1.

    That axis is sought only among those that both operands have, or the last. If there is none, each run is one value.
    """
    shared = max(min(len(each.shape) for each in case.inputs), 1)
    lengths = zip(x.shape[::-1][:shared], case.output.shape[::-1], strict=False)
    return next((own == 1 for own, whole in lengths if whole > 1), True)
