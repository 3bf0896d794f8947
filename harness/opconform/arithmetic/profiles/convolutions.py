"""How the runtimes requantize transposed convolutions, and layers with uint8 weights; and how they quantize
the input of a dynamic-range layer.
"""

from opconform.arithmetic.limits import OVERFLOW, overflow_to_largest
from opconform.arithmetic.profiles.rules import (
    TFLITE_INTERPRETERS,
    TFLITE_OPTIMIZED,
    WEIGHTED,
    Rules,
    activated,
    floats,
    from_type,
    in_vectors,
    quantized,
    rule,
)
from opconform.arithmetic.scaling.dynamic import (
    BLOCK_SCALES,
    INPUT_QUANTIZER,
    asymmetric_input,
    asymmetric_input_to_even,
    bfloat16_scales,
    by_pixels,
    symmetric_input,
)
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier, float32_product
from opconform.arithmetic.scaling.quantize import ACTIVATION_END, offset_quotient_to_even, reciprocal_half_up
from opconform.arithmetic.scaling.rescale import (
    RESCALE,
    double_rounding_up,
    float32_rescale,
    single_rounding_of_float32,
)
from opconform.core.case import Case

_TRANSPOSED = "transpose_conv"


def _has_32_bit_signed_sums(case: Case) -> bool:
    return case.output.dtype == "int8" or (case.output.dtype, case.inputs[-1].dtype) == ("int16", "int32")


def _has_dynamic_range(case: Case) -> bool:
    return case.inputs[0].is_float and case.inputs[1].is_quantized


def _is_pointwise(case: Case) -> bool:
    """XNNPACK runs such a convolution as a fully connected layer, with a row for each pixel."""
    x, weights = case.inputs[:2]
    is_1x1 = max(*weights.spatial, *case.attrs["stride"]) == 1 and case.output.spatial == x.spatial
    return is_1x1 and weights.extent("I") == x.channels and x.layout == "NHWC"


def _takes_4_bit_kernel(case: Case) -> bool:
    weights = case.inputs[1]
    units, depth = weights.shape
    return weights.dtype == "int4" and units >= 4 and depth >= 32 and depth % 2 == 0 and not weights.block_size


_OPTIMIZED = Rules(
    rule("fully_connected", INPUT_QUANTIZER.to(symmetric_input)).when(_has_dynamic_range, _takes_4_bit_kernel),
    rule(_TRANSPOSED, in_vectors(8, lambda case: case.output.channels, RESCALE.to(double_rounding_up))).when(
        _has_32_bit_signed_sums
    ),
    rule(_TRANSPOSED, in_vectors(16, lambda case: case.output.size, RESCALE.to(double_rounding_up))).when(
        from_type("uint8")
    ),
)
_XNNPACK = Rules(
    rule((*WEIGHTED, _TRANSPOSED, "batch_matmul"), INPUT_QUANTIZER.to(asymmetric_input_to_even)).when(
        _has_dynamic_range
    ),
    rule("fully_connected", BLOCK_SCALES.to(bfloat16_scales)).when(lambda case: case.inputs[1].block_size),
    rule("conv", INPUT_QUANTIZER.by(lambda case: by_pixels(case.inputs[0].channels))).when(
        _has_dynamic_range, _is_pointwise
    ),
    rule(_TRANSPOSED, MULTIPLIER.to(float32_multiplier), RESCALE.to(float32_rescale)).when(quantized),
    rule(_TRANSPOSED, ACTIVATION_END.to(offset_quotient_to_even)).when(quantized, activated),
)
_TENSORFLOW = Rules(
    rule(_TRANSPOSED, MULTIPLIER.to(float32_product), RESCALE.to(single_rounding_of_float32)).when(quantized),
    rule(_TRANSPOSED, ACTIVATION_END.to(reciprocal_half_up)).when(quantized, activated),
)
_ONERT = Rules(
    rule("conv", INPUT_QUANTIZER.to(asymmetric_input)), rule("fully_connected", INPUT_QUANTIZER.to(symmetric_input))
)
_UINT8_PRODUCT = rule((*WEIGHTED, _TRANSPOSED), MULTIPLIER.to(float32_product)).when(from_type("uint8"))

PROFILE_RULES = [
    (("tflite-micro", *TFLITE_INTERPRETERS), rule(_TRANSPOSED, OVERFLOW.to(overflow_to_largest)).when(floats)),
    (TFLITE_OPTIMIZED, _OPTIMIZED),
    (("xnnpack",), _XNNPACK),
    (("onert",), _ONERT),
    (("tensorflow",), _TENSORFLOW),
    (("onert", "tensorflow-lite", "tensorflow-lite-reference"), _UINT8_PRODUCT),
]
