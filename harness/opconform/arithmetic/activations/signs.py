"""Ways to apply prelu's slope, and what runtimes do otherwise in the operators that go by a value's sign."""

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.limits import SUBNORMALS, flush_subnormals, keep_subnormals
from opconform.arithmetic.profiles.rules import floats, quantized, rule, to_type
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier
from opconform.core.tensor import Array, Floats


def slope_below_zero(x: Floats, alpha: Floats) -> Array:
    """Values below 0 are multiplied, so -0 is not."""
    return np.where(x < 0, x * alpha, x)


def slope_by_sign_bit(x: Floats, alpha: Floats) -> Array:
    """Values whose sign bit is set are multiplied, with subnormals flushed. The others are only selected."""
    return np.where(np.signbit(x), flush_subnormals(flush_subnormals(x) * flush_subnormals(alpha)), x)


SLOPE = Step("slope", slope_below_zero)

_IN_FLOAT32 = MULTIPLIER.to(float32_multiplier)
PROFILE_RULES = [
    (("xnnpack",), rule(("abs", "prelu"), SUBNORMALS.to(keep_subnormals), SLOPE.to(slope_by_sign_bit)).when(floats)),
    (("tensorflow",), rule(("abs", "neg", "elu", "cast"), SUBNORMALS.to(keep_subnormals)).when(to_type("float32"))),
    (("tflite-micro:older",), rule("abs", _IN_FLOAT32).when(quantized)),
    (("tensorflow-lite", "tensorflow-lite-reference"), rule(("abs", "prelu"), _IN_FLOAT32).when(quantized)),
]
