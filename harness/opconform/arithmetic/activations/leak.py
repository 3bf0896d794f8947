"""Ways to apply leaky_relu's two multipliers: one for values from 0 up, one for those below."""

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.scaling.dequantize import dequantized
from opconform.arithmetic.scaling.multiplier import float32_multiplier
from opconform.arithmetic.scaling.quantize import quotient_to_even
from opconform.arithmetic.scaling.rescale import NO_OFFSET, Rescale
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints


def sign_after_rescale(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Rescale by the multiplier's magnitude, and then give the result its sign. TFLite's reference does."""
    x = case.inputs[0].minus_zero_point
    m = np.where(x < 0, multipliers[1], multipliers[0])
    scaled = rescale(x, np.abs(m), NO_OFFSET)
    return case.output.zero_points + np.where(m < 0, -scaled, scaled)


def signed_multiplier(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Rescale by the multiplier with its sign: under a negative alpha, ties go the way that `rescale` sends them."""
    x = case.inputs[0].minus_zero_point
    return rescale(x, np.where(x < 0, multipliers[1], multipliers[0]), case.output.zero_points)


def signed_slope(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """The same, but the second multiplier is the first times alpha, in float32. XNNPACK derives it so."""
    positive = multipliers[:1]
    negative = float32_multiplier(positive, case.attrs["alpha"], np.ones(1))
    return signed_multiplier(case, np.concatenate([positive, negative]), rescale)


def round_trip_leak(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Dequantize to float32, multiply the values below 0 by alpha, and quantize with ties to even."""
    x, y = case.inputs[0], case.output
    real = dequantized(x.minus_zero_point, x)
    return quotient_to_even(np.where(real < 0, real * np.float32(case.attrs["alpha"]), real), y.scales, y.zero_points)


LEAK = Step("leak", sign_after_rescale)
