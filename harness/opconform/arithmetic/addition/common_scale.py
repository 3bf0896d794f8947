"""Ways to add two quantized tensors, or with `sign` -1 to subtract them."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.scaling.multiplier import multipliers_of
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE, Rescale, double_rounding
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints


def headroom(dtype: str) -> int:
    """How many bits the operands move left, so that rescaling them loses next to nothing."""
    return 15 if dtype == "int16" else 20


def sum_multipliers(case: Case, arithmetic: Arithmetic) -> Floats:
    """The multipliers of a, of b and of their sum, by way of a scale twice the larger input's."""
    a, b = case.inputs
    common = 2 * np.maximum(a.scales, b.scales)
    scales = np.concatenate([a.scales, b.scales, common])
    divisors = np.concatenate([common, common, 2 ** headroom(a.dtype) * case.output.scales])
    return multipliers_of(case, arithmetic, scales, 1.0, divisors)


def common_scale_sum(case: Case, sign: int, arithmetic: Arithmetic) -> Ints:
    """Rescale each operand to a common scale, add, and rescale the sum. TFLite adds this way."""
    a, b = case.inputs
    m = sum_multipliers(case, arithmetic)
    first = arithmetic[OPERAND_RESCALE](a.minus_zero_point << headroom(a.dtype), m[0:1], NO_OFFSET)
    second = arithmetic[OPERAND_RESCALE](b.minus_zero_point << headroom(a.dtype), m[1:2], NO_OFFSET)
    return arithmetic[RESCALE](first + sign * second, m[2:3], case.output.zero_points)


Add = Callable[[Case, int, Arithmetic], Ints]  # the number is the sign of b
ADD: Step[Add] = Step("add", common_scale_sum)
OPERAND_RESCALE: Step[Rescale] = Step("operand_rescale", double_rounding)
