"""XNNPACK, as LiteRT's delegate. None of its kernels has a tail that rounds differently."""

from opconform.arithmetic.activations.curves import CURVE, float_table_to_even
from opconform.arithmetic.activations.leak import LEAK, signed_slope
from opconform.arithmetic.addition.common_scale import ADD
from opconform.arithmetic.addition.direct import direct_sum_half_up
from opconform.arithmetic.addition.runs import runs
from opconform.arithmetic.limits import (
    CLAMP,
    SUBNORMALS,
    flush_negative_subnormals,
    flush_subnormals,
    keep_subnormals,
    saturation,
    saturation_nan_highest,
    saturation_nan_lowest,
)
from opconform.arithmetic.pooling.mean import MEAN, float32_mean, fused_mean
from opconform.arithmetic.profiles.rules import (
    EVERY_OPERATOR,
    WEIGHTED,
    WITH_ACTIVATION,
    Rules,
    activated,
    floats,
    from_type,
    in_narrow_arithmetic,
    integers,
    quantized,
    rule,
    to_type,
    two_floats,
    two_floats_with_nan,
)
from opconform.arithmetic.resampling import BILINEAR, eleven_bit_bilinear, fused_eleven_bit_bilinear
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier
from opconform.arithmetic.scaling.quantize import (
    ACTIVATION_END,
    QUANTIZE,
    offset_quotient_to_even,
    reciprocal_to_even,
    reciprocal_to_even_nan_highest,
)
from opconform.arithmetic.scaling.rescale import RESCALE, eight_bit_multiplier, float32_rescale, single_rounding
from opconform.arithmetic.selection import (
    SELECTED_OPERAND,
    SELECTION,
    Selection,
    first_beside_nan,
    second_beside_nan,
    unflushed_operand,
)
from opconform.core.case import Case


def _copies(case: Case) -> bool:
    return max(case.attrs["kernel"]) == 1 and not activated(case)


def _takes_depthwise_kernel(case: Case) -> bool:
    """One filter of at most 25 taps for each input channel. Everything else is a matrix product."""
    if case.op == "fully_connected":
        return False
    x, weights = case.inputs[:2]
    taps = weights.extent("H") * weights.extent("W")
    return taps <= 25 and case.output.channels == x.channels and weights.size == taps * x.channels


def _x86_selection(case: Case) -> Selection:
    """x86 answers NaN with its second operand. Where a is one value for a whole run, the operands change places.

    A constant of one element becomes the bound of a clamp, which keeps the other operand.
    """
    a, b = case.inputs
    for bound, x, keep_x in ((a, b, second_beside_nan), (b, a, first_beside_nan)):
        if bound.constant and bound.size == 1 and len(bound.shape) <= len(x.shape):
            return keep_x
    return first_beside_nan if runs(case)[0].repeated == "a" or case.output.size == 1 else second_beside_nan


_ANY_CPU = Rules(
    rule(EVERY_OPERATOR, SUBNORMALS.to(flush_subnormals)).when(floats),
    rule("leaky_relu", SUBNORMALS.to(flush_negative_subnormals)).when(floats),
    rule("max_pool", SUBNORMALS.to(keep_subnormals)).when(_copies),
    in_narrow_arithmetic(*WEIGHTED, "transpose_conv", "batch_matmul", "avg_pool", "softmax"),
    rule(WITH_ACTIVATION, ACTIVATION_END.to(offset_quotient_to_even)).when(integers, activated),
    rule(("add", "sub"), ADD.to(direct_sum_half_up)).when(integers),
    rule(("mul", "batch_matmul", *WEIGHTED), MULTIPLIER.to(float32_multiplier), RESCALE.to(float32_rescale)).when(
        integers
    ),
    rule("quantize", QUANTIZE.to(reciprocal_to_even)).when(from_type("float32")),
    rule("quantize", MULTIPLIER.to(float32_multiplier), RESCALE.to(eight_bit_multiplier)).when(
        lambda case: case.inputs[0].is_quantized
    ),
    rule(("logistic", "tanh"), CURVE.to(float_table_to_even)).when(integers),
    rule("mean", MEAN.to(float32_mean)).when(integers),
    rule("resize_bilinear", BILINEAR.to(eleven_bit_bilinear)).when(integers),
    rule("leaky_relu", RESCALE.to(eight_bit_multiplier), LEAK.to(signed_slope)).when(integers),
)
AVX2 = Rules(
    _ANY_CPU,
    rule("quantize", QUANTIZE.to(reciprocal_to_even_nan_highest)).when(from_type("float32")),
    rule("avg_pool", CLAMP.to(saturation_nan_lowest)).when(floats),
    rule(WITH_ACTIVATION, CLAMP.to(saturation_nan_lowest)).when(to_type("float16"), activated),
    rule(("relu", "relu6"), CLAMP.to(saturation_nan_lowest)).when(to_type("float16")),
    rule(EVERY_OPERATOR, SELECTION.by(_x86_selection)).when(two_floats_with_nan),
)
SSE4 = Rules(
    AVX2,
    rule((*WITH_ACTIVATION, "relu", "relu6"), CLAMP.to(saturation)).when(to_type("float16")),
    rule(WEIGHTED, CLAMP.to(saturation_nan_highest)).when(floats),
    rule(WEIGHTED, CLAMP.to(saturation_nan_lowest)).when(floats, _takes_depthwise_kernel),
)
ARM64 = Rules(
    _ANY_CPU,
    rule("mul", RESCALE.to(single_rounding)).when(quantized),
    rule("mean", MEAN.to(fused_mean)).when(quantized),
    rule("resize_bilinear", BILINEAR.to(fused_eleven_bit_bilinear)).when(integers),
)
# QEMU's maximum hands a subnormal operand on, where a real CPU flushes it.
EMULATED_SSE4 = Rules(
    SSE4,
    rule(("max_pool", "relu", "relu6"), SUBNORMALS.to(keep_subnormals)),
    rule(EVERY_OPERATOR, SELECTED_OPERAND.to(unflushed_operand), SELECTION.by(_x86_selection)).when(two_floats),
)

# AVX-512 has the arithmetic of AVX2, and other known deviations.
PROFILES = {"xnnpack": {"avx2": AVX2, "avx512": AVX2, "sse4": SSE4, "arm64": ARM64, "sse4-qemu": EMULATED_SSE4}}
