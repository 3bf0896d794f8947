"""Runtimes that compute quantized layers in floats, in an order that depends on the shape, the device or the driver."""

from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.limits import CLAMP, SUBNORMALS, flush_subnormals, saturation_nan_lowest
from opconform.arithmetic.pooling.maximum import MAXIMUM, maximum_without_nan
from opconform.arithmetic.profiles.rules import (
    EVERY_OPERATOR,
    WITH_ACTIVATION,
    Rules,
    activated,
    admitting,
    floats,
    in_narrow_arithmetic,
    rule,
    to_type,
)
from opconform.arithmetic.reduction.extremes import GREATEST, greatest_from_least_finite
from opconform.arithmetic.resampling import NEAREST
from opconform.arithmetic.resampling_by_scale import divided_nearest
from opconform.arithmetic.scaling.dynamic import RANGE_QUANTIZER, range_times_reciprocal

_FLOAT = to_type("float32", "float16")
_COMMON = Rules(
    rule(EVERY_OPERATOR, admitting(Behaviour.VIA_FLOAT, Behaviour.FLUSH_TO_ZERO)),
    rule(("relu", "relu6"), CLAMP.to(saturation_nan_lowest)).when(_FLOAT),
)
_NAN_CLAMPED = rule((*WITH_ACTIVATION, "div"), CLAMP.to(saturation_nan_lowest)).when(_FLOAT, activated)
_OPENVINO = Rules(
    _COMMON,
    _NAN_CLAMPED,
    rule("max_pool", MAXIMUM.to(maximum_without_nan)).when(_FLOAT),
    rule(("reduce_max", "reduce_min"), GREATEST.to(greatest_from_least_finite)).when(floats),
    in_narrow_arithmetic("batch_normalization"),  # it folds the moments into a factor and a shift of that type
    rule("resize_nearest", NEAREST.to(divided_nearest)),
    rule("dynamic_quantize", RANGE_QUANTIZER.to(range_times_reciprocal)),
)
_OPENCV = Rules(_COMMON, rule(("reduce_max", "reduce_min"), SUBNORMALS.to(flush_subnormals)).when(floats))

PROFILES = {
    "openvino": _OPENVINO,
    "openvino-tflite": _OPENVINO,
    "opencv": _OPENCV,
    "litert-gpu": Rules(_COMMON, _NAN_CLAMPED),
}
