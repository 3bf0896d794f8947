"""TFLite's own kernels: Micro's, and the reference and optimized ones of LiteRT and of TensorFlow."""

from dataclasses import replace
from functools import partial

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.curves import float_table_half_away
from opconform.arithmetic.activations.leak import signed_multiplier
from opconform.arithmetic.activations.sigmoids import plain_shift, short_fixed_point_sigmoid
from opconform.arithmetic.activations.swish import fixed_point_swish_up
from opconform.arithmetic.addition.runs import runs
from opconform.arithmetic.limits import overflow_to_largest
from opconform.arithmetic.pooling.maximum import maximum_without_nan
from opconform.arithmetic.pooling.mean import rounded_offset, rounded_offset_up
from opconform.arithmetic.resampling import sixteen_bit_nearest
from opconform.arithmetic.scaling.dequantize import difference_of_products, fused_difference_of_products
from opconform.arithmetic.scaling.multiplier import float32_multiplier, float32_product
from opconform.arithmetic.scaling.quantize import float64_quotient_half_away, reciprocal_to_even
from opconform.arithmetic.scaling.rescale import (
    Rescale,
    double_rounding_up,
    float64_rescale,
    floor_then_round,
    round_then_floor,
    single_rounding,
)
from opconform.arithmetic.softmax.integers import float32_beta_softmax, float64_interpolated_softmax
from opconform.arithmetic.softmax.tables import (
    float_table_softmax,
    float_table_softmax_plus_half,
    integer_table_softmax,
)
from opconform.arithmetic.tails import Leftover
from opconform.core.case import Case

CPUS = ("avx2", "sse4", "arm64")
_BYTES = ("int8", "uint8")


def micro(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """Integers are the golden's. Floats are clamped to the finite range, even with no activation."""
    if not case.output.is_float or "activation" not in case.attrs:
        return arithmetic
    clamped = replace(arithmetic, overflow=overflow_to_largest)
    return replace(clamped, maximum=maximum_without_nan) if case.op == "max_pool" else clamped


def older_micro(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op in ("sub", "leaky_relu", "relu", "hard_swish") and case.output.is_quantized:
        return replace(arithmetic, multiplier=float32_multiplier)
    return _with_float32_product(case, micro(case, arithmetic))


def reference(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op == "fully_connected" and case.output.is_quantized:
        return replace(arithmetic, rescale=float64_rescale)
    if case.op == "softmax" and case.inputs[0].dtype == "int16":
        return replace(arithmetic, softmax=float64_interpolated_softmax)
    if case.op in ("logistic", "tanh") and case.output.dtype == "int8":
        return replace(arithmetic, curve=float_table_half_away)
    if case.op == "hard_swish" and case.output.is_quantized:
        return replace(arithmetic, multiplier=float32_multiplier)
    return micro(case, arithmetic)


def optimized(cpu: str, case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """Where there is no vector code for a case, the reference kernel runs."""
    scalar, x, y = reference(case, arithmetic), case.inputs[0], case.output
    if case.op == "dequantize" and x.zero_point:
        step = fused_difference_of_products if cpu == "arm64" else difference_of_products
        return _in_vectors(replace(scalar, dequantize=step), Leftover(8, y.size), scalar)
    if case.op == "resize_nearest" and x.dtype == "int8":
        is_plain = not (case.attrs["align_corners"] or case.attrs["half_pixel_centers"])
        return replace(scalar, nearest=sixteen_bit_nearest) if is_plain else scalar
    if not y.is_quantized:
        return scalar
    match case.op:
        case "add":
            return _vector_add(case, scalar)
        case "conv" | "fully_connected" if _is_matrix_product(case):
            return replace(scalar, rescale=_matrix_rescale(cpu, case))
        case "depthwise_conv" if x.dtype == "int8":
            return _in_vectors(replace(scalar, rescale=double_rounding_up), Leftover(8, y.channels), scalar)
        case "mean" if x.dtype == "int8" and _is_global_pool(case):
            tail = replace(scalar, mean=rounded_offset)
            return _in_vectors(replace(scalar, mean=rounded_offset_up), Leftover(16, y.shape[-1]), tail)
        case "quantize" if x.is_float:
            tail = replace(scalar, quantize=float64_quotient_half_away)
            return _in_vectors(replace(scalar, quantize=reciprocal_to_even), Leftover(8, y.size), tail)
        case "quantize" if x.dtype in _BYTES and y.dtype in _BYTES:
            return _in_vectors(replace(scalar, rescale=double_rounding_up), Leftover(16, y.size), scalar)
        case "leaky_relu" if x.dtype == "int16":
            return replace(scalar, leak=signed_multiplier)
        case "logistic" | "tanh" if x.dtype == "int16" and plain_shift(case) is not None:
            return replace(scalar, curve=short_fixed_point_sigmoid)
        case "hard_swish" if cpu == "arm64":
            return _in_vectors(replace(scalar, curve=fixed_point_swish_up), Leftover(8, y.size), scalar)
        case "softmax" if x.dtype in _BYTES:
            return _table_softmax(cpu, case, scalar)
    return scalar


def tensorflow_reference(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    return _with_float32_multiplier(case, reference(case, arithmetic))


def tensorflow_optimized(cpu: str, case: Case, arithmetic: Arithmetic) -> Arithmetic:
    picked = _with_float32_multiplier(case, optimized(cpu, case, arithmetic))
    return picked if picked.rescale is float64_rescale else _with_float32_product(case, picked)


def _with_float32_multiplier(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if arithmetic.softmax is float64_interpolated_softmax:
        return replace(arithmetic, softmax=float32_beta_softmax)
    applies = case.op in ("mul", "leaky_relu", "relu", "relu6") and case.output.is_quantized
    return replace(arithmetic, multiplier=float32_multiplier) if applies else arithmetic


def _with_float32_product(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    applies = case.op == "fully_connected" and case.output.is_quantized and len(case.inputs[1].scales) == 1
    return replace(arithmetic, multiplier=float32_product) if applies else arithmetic


def _in_vectors(body: Arithmetic, leftover: Leftover, tail: Arithmetic) -> Arithmetic:
    if leftover.run < leftover.width:
        return tail
    return replace(body, tail=(leftover, tail)) if leftover.run % leftover.width else body


def _vector_add(case: Case, scalar: Arithmetic) -> Arithmetic:
    dtype, (run, *outer) = case.output.dtype, runs(case)
    repeated = [each.repeated for each in (run, *outer) if each.repeated]
    # The vector loops nest five deep: room for each operand to be repeated once.
    if len(repeated) > len(set(repeated)) or (dtype == "int16" and repeated):
        return scalar
    if run.repeated or dtype == "uint8":
        return _in_vectors(replace(scalar, operand_rescale=round_then_floor), Leftover(8, run.length), scalar)
    return _in_vectors(replace(scalar, operand_rescale=floor_then_round), Leftover(16, run.length), scalar)


def _is_global_pool(case: Case) -> bool:
    """A mean over an image's height and width that keeps both axes."""
    is_image = len(case.inputs[0].shape) == 4
    return is_image and case.attrs["keep_dims"] and {axis % 4 for axis in case.attrs["axes"]} == {1, 2}


def _is_matrix_product(case: Case) -> bool:
    """Groups and 64-bit accumulators are left to the reference kernel."""
    x, weights, last = case.inputs[0], case.inputs[1], case.inputs[-1]
    if case.op == "fully_connected":
        return last.dtype != "int64"
    return weights.extent("I") == x.channels and (x.dtype == "int8" or last.dtype == "int32")


def _matrix_rescale(cpu: str, case: Case) -> Rescale:
    """The library ruy multiplies matrices; TFLite has its own int8 code for a matrix times one vector."""
    y, weights = case.output, case.inputs[1]
    channels = y.channels if case.op == "conv" else y.shape[-1]
    one_vector = y.dtype == "int8" and y.size == channels >= 4 and weights.size >= 8 * channels
    return double_rounding_up if cpu == "avx2" or one_vector else single_rounding


def _table_softmax(cpu: str, case: Case, scalar: Arithmetic) -> Arithmetic:
    dtype = case.output.dtype
    if cpu == "arm64":
        return replace(scalar, softmax=integer_table_softmax if dtype in _BYTES else float_table_softmax)
    return replace(scalar, softmax=float_table_softmax_plus_half if dtype == "uint8" else float_table_softmax)


PROFILES = {
    "tflite-micro": {"current": micro, "older": older_micro},
    "tflite": {"": reference},
    "tflite-optimized": {cpu: partial(optimized, cpu) for cpu in CPUS},
    "tensorflow-lite": {cpu: partial(tensorflow_optimized, cpu) for cpu in CPUS},
    "tensorflow-lite-reference": {"": tensorflow_reference},
}
