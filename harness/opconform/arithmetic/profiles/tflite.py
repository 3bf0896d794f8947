"""TFLite's own kernels: Micro's, and the reference and optimized ones of LiteRT and of TensorFlow."""

from collections.abc import Callable
from functools import partial

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.curves import CURVE
from opconform.arithmetic.activations.leak import LEAK, signed_multiplier
from opconform.arithmetic.activations.libm import float_table_half_away
from opconform.arithmetic.activations.sigmoids import plain_shift, short_fixed_point_sigmoid
from opconform.arithmetic.activations.swish import fixed_point_swish_up
from opconform.arithmetic.addition.common_scale import OPERAND_RESCALE
from opconform.arithmetic.addition.runs import runs
from opconform.arithmetic.limits import OVERFLOW, overflow_to_largest, overflow_to_largest_float16
from opconform.arithmetic.pooling.maximum import MAXIMUM, maximum_without_nan
from opconform.arithmetic.pooling.mean import MEAN, rounded_offset, rounded_offset_up
from opconform.arithmetic.profiles.rules import (
    EVERY_OPERATOR,
    WITH_ACTIVATION,
    Rules,
    floats,
    from_type,
    in_narrow_arithmetic,
    in_vectors,
    quantized,
    rule,
    to_type,
    two_floats_with_nan,
)
from opconform.arithmetic.resampling import NEAREST, sixteen_bit_nearest
from opconform.arithmetic.scaling.dequantize import DEQUANTIZE, difference_of_products, fused_difference_of_products
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier, float32_product
from opconform.arithmetic.scaling.quantize import QUANTIZE, float64_quotient_half_away, reciprocal_to_even
from opconform.arithmetic.scaling.rescale import (
    RESCALE,
    Rescale,
    double_rounding_up,
    float64_rescale,
    floor_then_round,
    round_then_floor,
    single_rounding,
)
from opconform.arithmetic.selection import SELECTION, second_beside_nan
from opconform.arithmetic.softmax.integers import SOFTMAX, float32_beta_softmax, float64_interpolated_softmax
from opconform.arithmetic.softmax.tables import (
    float_table_softmax,
    float_table_softmax_plus_half,
    integer_table_softmax,
)
from opconform.core.case import Case
from opconform.core.tensor import Ints

CPUS = ("avx2", "sse4", "arm64")
_BYTES = ("int8", "uint8")


def _has_one_weight_scale(case: Case) -> bool:
    return len(case.inputs[1].scales) == 1


# Integers are the golden's. Floats are clamped to the finite range, even with no activation.
MICRO = Rules(
    rule(WITH_ACTIVATION, OVERFLOW.to(overflow_to_largest)).when(floats),
    rule("max_pool", MAXIMUM.to(maximum_without_nan)).when(floats),
    rule(EVERY_OPERATOR, SELECTION.to(second_beside_nan)).when(two_floats_with_nan),
)
_FLOAT32_PRODUCT = rule("fully_connected", MULTIPLIER.to(float32_product)).when(quantized, _has_one_weight_scale)
OLDER_MICRO = Rules(
    MICRO,
    rule(("sub", "leaky_relu", "relu", "hard_swish"), MULTIPLIER.to(float32_multiplier)).when(quantized),
    _FLOAT32_PRODUCT,
    rule("batch_matmul", MULTIPLIER.to(float32_product)).when(quantized),
)
REFERENCE = Rules(
    MICRO,
    rule(WITH_ACTIVATION, OVERFLOW.to(overflow_to_largest_float16)).when(to_type("float16")),
    rule("add_n", OVERFLOW.to(overflow_to_largest)).when(floats),
    in_narrow_arithmetic("softmax"),
    rule("fully_connected", RESCALE.to(float64_rescale)).when(quantized),
    rule("softmax", SOFTMAX.to(float64_interpolated_softmax)).when(from_type("int16")),
    rule(("logistic", "tanh"), CURVE.to(float_table_half_away)).when(to_type("int8")),
    rule("hard_swish", MULTIPLIER.to(float32_multiplier)).when(quantized),
)
_IN_TENSORFLOW = Rules(
    rule("softmax", SOFTMAX.to(float32_beta_softmax)).when(from_type("int16")),
    rule(("mul", "leaky_relu", "relu", "relu6"), MULTIPLIER.to(float32_multiplier)).when(quantized),
    rule("batch_matmul", MULTIPLIER.to(float32_product)).when(quantized),
)


def optimized(cpu: str) -> Rules:
    """The rules of the optimized kernels. Where there is no vector code for a case, the reference kernel runs."""
    dequantize = DEQUANTIZE.to(fused_difference_of_products if cpu == "arm64" else difference_of_products)
    quantize = in_vectors(8, _size, QUANTIZE.to(reciprocal_to_even), tail=QUANTIZE.to(float64_quotient_half_away))
    mean = in_vectors(16, _row_length, MEAN.to(rounded_offset_up), tail=MEAN.to(rounded_offset))
    ties_up = RESCALE.to(double_rounding_up)
    return Rules(
        REFERENCE,
        rule("dequantize", in_vectors(8, _size, dequantize)).when(lambda case: case.inputs[0].zero_point),
        rule("resize_nearest", NEAREST.to(sixteen_bit_nearest)).when(from_type("int8"), _is_plain_resize),
        rule("add", _vector_add).when(quantized),
        rule(("conv", "fully_connected"), RESCALE.by(partial(_matrix_rescale, cpu))).when(
            quantized, _is_matrix_product
        ),
        rule("depthwise_conv", in_vectors(8, lambda case: case.output.channels, ties_up)).when(from_type("int8")),
        rule("mean", mean).when(from_type(*_BYTES), _is_global_pool),
        rule("quantize", quantize).when(from_type("float32")),
        rule("quantize", in_vectors(16, _size, ties_up)).when(from_type(*_BYTES), to_type(*_BYTES)),
        rule("leaky_relu", LEAK.to(signed_multiplier)).when(from_type("int16")),
        rule(("logistic", "tanh"), CURVE.to(short_fixed_point_sigmoid)).when(from_type("int16"), _only_shifts),
        rule("hard_swish", in_vectors(8, _size, CURVE.to(fixed_point_swish_up))).when(
            quantized, lambda _: cpu == "arm64"
        ),
        rule("softmax", SOFTMAX.by(partial(_table_softmax, cpu))).when(from_type(*_BYTES)),
    )


def _size(case: Case) -> int:
    return case.output.size


def _row_length(case: Case) -> int:
    return case.output.shape[-1]


def _is_plain_resize(case: Case) -> bool:
    return not (case.attrs["align_corners"] or case.attrs["half_pixel_centers"])


def _only_shifts(case: Case) -> bool:
    return plain_shift(case) is not None


def _vector_add(case: Case, scalar: Arithmetic) -> Arithmetic:
    dtype, (run, *outer) = case.output.dtype, runs(case)
    repeated = [each.repeated for each in (run, *outer) if each.repeated]
    # The vector loops nest five deep: room for each operand to be repeated once.
    if len(repeated) > len(set(repeated)) or (dtype == "int16" and repeated):
        return scalar
    width, rescale = (8, round_then_floor) if run.repeated or dtype == "uint8" else (16, floor_then_round)
    return in_vectors(width, lambda _: run.length, OPERAND_RESCALE.to(rescale))(case, scalar)


def _is_global_pool(case: Case) -> bool:
    """A mean over an image's height and width that keeps both axes."""
    is_image = len(case.inputs[0].shape) == 4
    return is_image and case.attrs["keep_dims"] and {axis % 4 for axis in case.attrs["axes"]} == {1, 2}


def _is_matrix_product(case: Case) -> bool:
    """Groups and 64-bit accumulators are left to the reference kernel."""
    x, weights, last = case.inputs[0], case.inputs[1], case.inputs[-1]
    if case.op == "fully_connected":
        return last.dtype != "int64"
    return weights.extent("I") == x.channels and (x.dtype != "int16" or last.dtype == "int32")


def _matrix_rescale(cpu: str, case: Case) -> Rescale:
    """The library ruy multiplies matrices; TFLite has its own int8 code for a matrix times one vector."""
    y, weights = case.output, case.inputs[1]
    channels = y.channels if case.op == "conv" else y.shape[-1]
    one_vector = y.dtype == "int8" and y.size == channels >= 4 and weights.size >= 8 * channels
    return double_rounding_up if cpu == "avx2" or one_vector else single_rounding


def _table_softmax(cpu: str, case: Case) -> Callable[[Case], Ints]:
    dtype = case.output.dtype
    if cpu == "arm64":
        return integer_table_softmax if dtype in _BYTES else float_table_softmax
    return float_table_softmax_plus_half if dtype == "uint8" else float_table_softmax


PROFILES = {
    "tflite-micro": {"current": MICRO, "older": OLDER_MICRO},
    "tflite": REFERENCE,
    "tflite-optimized": {cpu: optimized(cpu) for cpu in CPUS},
    "tensorflow-lite": {
        cpu: Rules(optimized(cpu), _IN_TENSORFLOW, _FLOAT32_PRODUCT.when(_is_matrix_product)) for cpu in CPUS
    },
    "tensorflow-lite-reference": Rules(REFERENCE, _IN_TENSORFLOW),
}
