"""The integer steps of an LSTM. A gate's sum has 12 fractional bits, and the gate itself 15."""

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.activations.sigmoids import by_series, look_up
from opconform.arithmetic.fixed_point import shift_half_away, shift_half_up
from opconform.arithmetic.profiles.rules import TFLITE_INTERPRETERS, quantized, rule
from opconform.arithmetic.reduction.norms import reciprocal_root
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier, float32_product
from opconform.arithmetic.scaling.rescale import NO_OFFSET, Rescale, double_rounding_up, short_multiplier
from opconform.arithmetic.series import WORD16, WORD32
from opconform.arithmetic.tails import Leftover
from opconform.core.tensor import Floats, Ints, Tensor

SUM_BITS, GATE_BITS, NORM_BITS = 12, 15, 10


def saturated(x: Ints) -> Ints:
    """Clamp to int16."""
    clamped: Ints = np.clip(x, -(2**15), 2**15 - 1)
    return clamped


def both_saturated(of_input: Ints, of_state: Ints) -> Ints:
    """Saturate each part of a gate's sum, and then their sum. TFLite Micro adds this way."""
    return saturated(saturated(of_input) + saturated(of_state))


def first_saturated(of_input: Ints, of_state: Ints) -> Ints:
    """Saturate the input's part, and then the sum. LiteRT adds this way."""
    return saturated(saturated(of_input) + of_state)


def interpolated_gate(curve: str, x: Ints, bits: int) -> Ints:
    """`logistic` or `tanh` of a number with so many fractional bits, from the table of the int16 operators."""
    return look_up(curve, shift_half_up(3 * x << max(SUM_BITS - bits, 0), max(bits - SUM_BITS, 0)))


def series_gate(curve: str, x: Ints, bits: int) -> Ints:
    """The same by a series in 16 bits. tanh is flat long before 16, where the series ends."""
    excess = max(11 - bits, 0)
    return by_series(curve, WORD16, saturated(x << excess), 15 - bits - excess)


def shift_twice(product: Ints, shift: int) -> Ints:
    """Halve with ties upward, then shift the rest with ties away from zero: `double_rounding` by a power of two."""
    return shift_half_away(shift_half_up(product, 1), shift - 1)


def shift_once(product: Ints, shift: int) -> Ints:
    """Shift with ties away from zero."""
    return shift_half_away(product, shift)


def as_other_sums(share: Ints, m: Floats, rescale: Rescale) -> Ints:
    """Requantize a peephole's products as the other parts of a gate's sum are."""
    return rescale(share, m, NO_OFFSET)


def ties_up_in_vectors(share: Ints, m: Floats, rescale: Rescale) -> Ints:
    """The same, but the shift's ties go upward in each row's whole vectors of 16 units. LiteRT rounds this way."""
    in_tail = Leftover(16, share.shape[-1]).mask(share.shape)
    return np.where(in_tail, rescale(share, m, NO_OFFSET), double_rounding_up(share, m, NO_OFFSET))


def variance_guard(norm: Tensor) -> int:
    """What stands in for a variance of less than one step."""
    return max(1, int(10000 * np.float32(norm.scales[0])))


def normalized_sum(total: Ints, norm: Tensor, bias: Ints, rescale: Rescale) -> Ints:
    """Normalize each row with 10 fractional bits, apply gain and bias, and give a gate's sum. Quotients are cut off."""
    units = total.shape[1]
    mean = _toward_zero(total.sum(axis=1, keepdims=True) << NORM_BITS, units)
    squares = (total * total).sum(axis=1, keepdims=True) * (4**NORM_BITS // units)
    variance = (squares - mean * mean) >> 2 * NORM_BITS
    q, right = reciprocal_root(np.where(variance < 1, variance_guard(norm), variance))
    standard = shift_half_away(WORD32.times((total << NORM_BITS) - mean, q), right)
    return saturated(
        rescale(shift_half_away(standard * norm.wide + bias, NORM_BITS), norm.scales * 2**SUM_BITS, NO_OFFSET)
    )


def _toward_zero(x: Ints, divisor: int) -> Ints:
    quotient: Ints = np.sign(x) * (np.abs(x) // divisor)
    return quotient


WIDE_GATE_RESCALE: Step[Rescale] = Step("wide gate rescale", short_multiplier, elementwise=False)  # for int16
GATE_SUM = Step("gate sum", both_saturated, elementwise=False)
GATE_CURVE = Step("gate curve", interpolated_gate, elementwise=False)
CELL_SHIFT = Step("cell shift", shift_twice, elementwise=False)
PEEPHOLE = Step("peephole", as_other_sums, elementwise=False)

_LITERT = (
    MULTIPLIER.to(float32_multiplier),
    GATE_SUM.to(first_saturated),
    GATE_CURVE.to(series_gate),
    CELL_SHIFT.to(shift_once),
    PEEPHOLE.to(ties_up_in_vectors),
)
PROFILE_RULES = [
    (TFLITE_INTERPRETERS, rule("lstm", *_LITERT).when(quantized)),
    (("tflite-micro:older",), rule("lstm", MULTIPLIER.to(float32_product)).when(quantized)),
]
