"""Ways to divide: quantized operands by a fixed-point reciprocal, and floats down to a whole number."""

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.fixed_point import quantize_multiplier, shift_half_away
from opconform.arithmetic.limits import OVERFLOW, SUBNORMALS, flush_subnormals, keep_subnormals, overflow_to_largest
from opconform.arithmetic.profiles.rules import PYTORCH_KERNELS, TFLITE_INTERPRETERS, floats, quantized, rule
from opconform.arithmetic.series import WORD32
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints


def unshifted_quotient(a: Ints, b: Ints, multiplier: Floats) -> tuple[Ints, Ints]:
    """`a / b · multiplier · 2^r` in 32 bits, and the right shift `r` that is still due."""
    a, b = a * np.sign(b), np.abs(b)
    magnitude = _bit_length(b) - 1
    reciprocal = WORD32.one_over_one_plus((b << 31 - magnitude) - 2**31)
    headroom = 31 - _bit_length(np.where(a < 0, ~a, a))
    q, e = quantize_multiplier(multiplier)
    return WORD32.times(WORD32.times(a << headroom, reciprocal), q), magnitude + headroom - e


def _bit_length(x: Ints) -> Ints:
    return np.asarray(np.frexp(x)[1], np.int64)


def reciprocal_quotient(a: Ints, b: Ints, multiplier: Floats, zero_point: Ints) -> Ints:
    """Multiply by the divisor's reciprocal, then by the multiplier, and shift with ties away from zero."""
    product, shift = unshifted_quotient(a, b, multiplier)
    return zero_point + shift_half_away(product << np.clip(-shift, 0, 30), np.clip(shift, 0, 62))


def float64_scale_quotient(a: Floats, b: Floats, y: Floats) -> Floats:
    """The multiplier `a / (b · y)` of three scales, in float64."""
    return a / (b * y)


def float32_scale_quotient(a: Floats, b: Floats, y: Floats) -> Floats:
    """The same, with the product and the quotient each rounded to float32."""
    return np.asarray(a.astype(np.float32) / (b * y).astype(np.float32), np.float64)


def floor_of_float64_quotient(a: Floats, b: Floats) -> Floats:
    """The quotient in float64, rounded down: 1 over the float32 nearest to 0.1 gives 9."""
    return np.floor(a / b)


def floor_of_float32_quotient(a: Floats, b: Floats) -> Floats:
    """The quotient rounded to float32 first, so 1 over 0.1 gives 10. A subnormal one counts as 0."""
    return np.floor(flush_subnormals(np.asarray(a / b, np.float32))).astype(np.float64)


def floor_through_remainder(a: Floats, b: Floats) -> Floats:
    """As Python divides, in float32: the dividend less its remainder, over the divisor, to the nearest whole number."""
    return np.floor_divide(a.astype(np.float32), b.astype(np.float32)).astype(np.float64)


def remainder_with_sign_of_divisor(a: Floats, b: Floats) -> Floats:
    """C's exact `fmod`, plus the divisor where the two differ in sign."""
    rest = np.fmod(a, b)
    return np.where((rest != 0) & ((rest < 0) != (b < 0)), rest + b, rest)


def remainder_with_flushed_sum(a: Floats, b: Floats) -> Floats:
    """The same where subnormals count as 0, except for the dividend and the result of `fmod`, which works on bits."""
    b = flush_subnormals(b)
    rest = np.fmod(a, b)
    return np.where(flush_subnormals(rest) == 0, rest, flush_subnormals(remainder_with_sign_of_divisor(a, b)))


def _shapes_differ(case: Case) -> bool:
    return case.inputs[0].shape != case.inputs[1].shape


def _is_repeated_product(case: Case) -> bool:
    """LiteRT multiplies, and clamps as `mul` does, if one whole exponent is broadcast."""
    exponent = case.inputs[1].wide
    return _shapes_differ(case) and exponent.size == 1 and 2 <= exponent.item() < 2**31 and exponent.item() % 1 == 0


QUOTIENT = Step("quotient", reciprocal_quotient)
QUOTIENT_MULTIPLIER = Step("quotient_multiplier", float64_scale_quotient, elementwise=False)
FLOOR_QUOTIENT = Step("floor_quotient", floor_of_float64_quotient)
REMAINDER = Step("remainder", remainder_with_sign_of_divisor)

PROFILE_RULES = [
    (("tflite-micro", *TFLITE_INTERPRETERS), rule("div", OVERFLOW.to(overflow_to_largest)).when(floats)),
    (
        ("tflite-micro:older", "tensorflow-lite", "tensorflow-lite-reference"),
        rule("div", QUOTIENT_MULTIPLIER.to(float32_scale_quotient)).when(quantized),
    ),
    (TFLITE_INTERPRETERS, rule("pow", OVERFLOW.to(overflow_to_largest)).when(floats, _is_repeated_product)),
    (("onert",), rule("div", OVERFLOW.to(overflow_to_largest)).when(floats)),
    (("onert",), rule("pow", OVERFLOW.to(overflow_to_largest)).when(floats, _shapes_differ)),
    (PYTORCH_KERNELS, rule("floor_div", FLOOR_QUOTIENT.to(floor_through_remainder))),
    (("tensorflow",), rule("floor_div", FLOOR_QUOTIENT.to(floor_of_float32_quotient))),
    (("tensorflow",), rule("floor_mod", REMAINDER.to(remainder_with_flushed_sum), SUBNORMALS.to(keep_subnormals))),
]
