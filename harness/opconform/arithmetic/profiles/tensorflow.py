"""TensorFlow's own CPU kernels, without oneDNN."""

from dataclasses import replace

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.limits import flush_subnormals
from opconform.arithmetic.pooling.average import mean_toward_zero
from opconform.arithmetic.pooling.maximum import maximum_padded_with_least, maximum_without_nan
from opconform.arithmetic.scaling.multiplier import float32_product
from opconform.arithmetic.scaling.quantize import reciprocal_half_up
from opconform.arithmetic.scaling.rescale import single_rounding_of_float32
from opconform.core.case import Case

_COPYING = ("pad", "reshape", "concatenation", "transpose", "strided_slice", "resize_nearest")


def eigen(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.output.is_float:
        if case.op == "max_pool":
            arithmetic = replace(
                arithmetic, maximum=maximum_padded_with_least if len(case.output.shape) == 5 else maximum_without_nan
            )
        return arithmetic if case.op in _COPYING else replace(arithmetic, subnormals=flush_subnormals)
    if case.output.is_quantized and case.attrs.get("activation", "none") != "none":
        arithmetic = replace(arithmetic, activation_end=reciprocal_half_up)
    match case.op:
        case "avg_pool":
            return replace(arithmetic, average=mean_toward_zero)
        case "conv" | "depthwise_conv" | "fully_connected":
            return replace(arithmetic, multiplier=float32_product, rescale=single_rounding_of_float32)
        case "quantize" if case.inputs[0].is_float:
            return replace(arithmetic, quantize=reciprocal_half_up)
        case "quantize":
            return replace(arithmetic, rescale=single_rounding_of_float32)
    return arithmetic


PROFILES = {"tensorflow": {"": eigen}}
