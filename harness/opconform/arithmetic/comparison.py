"""Ways to bring a quantized operand of a comparison to a scale that it shares with the other one."""

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE
from opconform.core.tensor import Array, Floats, Tensor


def whole_256ths(x: Tensor, other: Tensor, arithmetic: Arithmetic) -> Array:
    """The real value in whole 256ths. So below a scale of 1/256, neighbouring stored values can compare as equal."""
    return _rescaled(x, x.scales, arithmetic)


def parts_of_larger_scale(x: Tensor, other: Tensor, arithmetic: Arithmetic) -> Array:
    """The real value in whole 128ths of the larger scale."""
    return _rescaled(x, x.scales / (2 * np.maximum(x.scales, other.scales)), arithmetic)


def float32_value(x: Tensor, other: Tensor, arithmetic: Arithmetic) -> Array:
    """The real value, rounded to float32."""
    return np.asarray(x.real, np.float32)


def _rescaled(x: Tensor, multiplier: Floats, arithmetic: Arithmetic) -> Array:
    return arithmetic[RESCALE](x.minus_zero_point * 256, multiplier, NO_OFFSET).reshape(x.shape)


COMPARED_VALUE = Step("compared value", whole_256ths, on_stored_values=True)
