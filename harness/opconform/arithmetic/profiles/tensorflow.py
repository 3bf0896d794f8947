"""TensorFlow's own CPU kernels, without oneDNN."""

from opconform.arithmetic.limits import SUBNORMALS, flush_subnormals
from opconform.arithmetic.pooling.average import AVERAGE, mean_toward_zero
from opconform.arithmetic.pooling.maximum import MAXIMUM, from_least, maximum_padded_with_least, maximum_without_nan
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
)
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_product
from opconform.arithmetic.scaling.quantize import ACTIVATION_END, QUANTIZE, reciprocal_half_up
from opconform.arithmetic.scaling.rescale import RESCALE, single_rounding_of_float32

# These widen a bfloat16 to float32, where its subnormals are still subnormal.
_IN_FLOAT32 = ("ceil", "floor", "relu", "relu6", "equal", "not_equal", "less", "less_equal", "greater", "greater_equal")

EIGEN = Rules(
    rule(EVERY_OPERATOR, SUBNORMALS.to(flush_subnormals)).when(floats),
    rule(_IN_FLOAT32, SUBNORMALS.to(flush_subnormals)).when(from_type("bfloat16")),
    rule("max_pool", MAXIMUM.to(maximum_without_nan)).when(floats),
    rule("max_pool", MAXIMUM.by(lambda case: from_least(case.output.bounds[0]))).when(
        from_type("float16", "bfloat16"), lambda case: len(case.output.shape) < 5
    ),
    rule("max_pool", MAXIMUM.to(maximum_padded_with_least)).when(floats, lambda case: len(case.output.shape) == 5),
    rule(WITH_ACTIVATION, ACTIVATION_END.to(reciprocal_half_up)).when(quantized, activated),
    in_narrow_arithmetic(*WEIGHTED, "transpose_conv", "batch_matmul", "avg_pool", "softmax", "log_softmax"),
    rule("avg_pool", AVERAGE.to(mean_toward_zero)).when(integers),
    rule(WEIGHTED, MULTIPLIER.to(float32_product), RESCALE.to(single_rounding_of_float32)).when(integers),
    rule("quantize", QUANTIZE.to(reciprocal_half_up)).when(from_type("float32")),
    rule("quantize", RESCALE.to(single_rounding_of_float32)).when(lambda case: case.inputs[0].is_quantized),
)

PROFILES = {"tensorflow": EIGEN}
