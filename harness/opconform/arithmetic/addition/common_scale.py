"""Ways to add two quantized tensors, or with `sign` -1 to subtract them."""

from typing import TYPE_CHECKING

import numpy as np

from opconform.arithmetic.scaling.rescale import NO_OFFSET
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints

if TYPE_CHECKING:
    from opconform.arithmetic import Arithmetic


def headroom(dtype: str) -> int:
    """How many bits the operands move left, so that rescaling them loses next to nothing."""
    return 15 if dtype == "int16" else 20


def sum_multipliers(case: Case, arithmetic: "Arithmetic") -> Floats:
    """The multipliers of a, of b and of their sum, by way of a scale twice the larger input's."""
    a, b = case.inputs
    common = 2 * np.maximum(a.scales, b.scales)
    scales = np.concatenate([a.scales, b.scales, common])
    divisors = np.concatenate([common, common, 2 ** headroom(a.dtype) * case.output.scales])
    return arithmetic.multiplier(scales, 1.0, divisors)


def common_scale_sum(case: Case, sign: int, arithmetic: "Arithmetic") -> Ints:
    """Rescale each operand to a common scale, add, and rescale the sum. TFLite adds this way."""
    a, b = case.inputs
    m = sum_multipliers(case, arithmetic)
    first = arithmetic.operand_rescale(a.minus_zero_point << headroom(a.dtype), m[0:1], NO_OFFSET)
    second = arithmetic.operand_rescale(b.minus_zero_point << headroom(a.dtype), m[1:2], NO_OFFSET)
    return arithmetic.rescale(first + sign * second, m[2:3], case.output.zero_points)
