"""Ways to take quantized values through sqrt and rsqrt. Each is a choice for `CURVE`."""

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.activations.curves import CURVE
from opconform.arithmetic.activations.tables import interpolated_table, real_in_float32
from opconform.arithmetic.fixed_point import shift_half_up, to_ints
from opconform.arithmetic.profiles.rules import TFLITE_INTERPRETERS, quantized, rule, to_type
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.arithmetic.series import WORD32
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints

_ROOT_BITS = 20  # the fractional bits of a reciprocal root, before it is rescaled
_ONE = 2**28  # with 3 integer bits
_HALF_ROOT_OF_TWO = 1518500250  # with none


def truncated_sqrt(case: Case, arithmetic: Arithmetic) -> Ints:
    """The root over the output's scale, in float32, rounded toward zero. LiteRT's."""
    y = case.output
    return y.zero_points + to_ints(np.trunc(np.sqrt(real_in_float32(case.inputs[0])) / np.float32(y.scales[0])))


def newton_rsqrt(case: Case, arithmetic: Arithmetic) -> Ints:
    """The stored value's reciprocal root in fixed point, rescaled. 0 gives the greatest output. TFLite Micro's."""
    x, y = case.inputs[0], case.output
    multiplier = arithmetic[ROOT_MULTIPLIER](x.scales, y.scales) / 2**_ROOT_BITS
    is_zero = x.minus_zero_point == 0
    roots = _reciprocal_root(np.maximum(x.minus_zero_point, 1))
    return np.where(is_zero, int(y.bounds[1]), arithmetic[RESCALE](roots, multiplier, y.zero_points))


def interpolated_rsqrt(case: Case, arithmetic: Arithmetic) -> Ints:
    """A table whose knots from 0 down are the greatest output. LiteRT's for int16."""
    greatest = np.float32(32767) * np.float32(case.output.scales[0])
    return interpolated_table(case, lambda x: np.where(x > 0, 1 / np.sqrt(x), greatest))


def _reciprocal_root(x: Ints) -> Ints:
    """`2^20 / √x` for x from 1 to 32767: five Newton steps from 1, on x scaled by a power of 4 into [1/4, 1)."""
    pairs = (29 - np.frexp(x)[1].astype(np.int64)) // 2
    half = x << 2 * pairs >> 2
    root = np.full_like(x, _ONE)
    for _ in range(5):
        cube = WORD32.times(WORD32.times(root, root), root) << 6
        root = (WORD32.times(root, 3 * _ONE // 2) - WORD32.times(half, cube)) << 3
    rounded = shift_half_up(WORD32.times(root, _HALF_ROOT_OF_TWO), 42 - _ROOT_BITS - pairs)
    return np.where(x == 1, 2**_ROOT_BITS, rounded)


def float64_root_multiplier(s: Floats, s_out: Floats) -> Floats:
    """`1 / (√s · s_out)` in float64."""
    return 1 / (np.sqrt(s) * s_out)


def float32_root_multiplier(s: Floats, s_out: Floats) -> Floats:
    """The same with the root and the product in float32."""
    return 1 / (np.sqrt(s.astype(np.float32)) * s_out.astype(np.float32)).astype(np.float64)


ROOT_MULTIPLIER = Step("root multiplier", float64_root_multiplier, elementwise=False)

_IN_FLOAT32 = ("tflite-micro:older", "tensorflow-lite", "tensorflow-lite-reference")
PROFILE_RULES = [
    (_IN_FLOAT32, rule("rsqrt", ROOT_MULTIPLIER.to(float32_root_multiplier)).when(quantized)),
    (TFLITE_INTERPRETERS, rule("rsqrt", CURVE.to(interpolated_rsqrt)).when(to_type("int16"))),
]
