"""Ways to apply leaky_relu's two multipliers: one for values from 0 up, one for those below."""

import numpy as np

from opconform.arithmetic.multiplier import float32_multiplier
from opconform.arithmetic.rescale import NO_OFFSET, Rescale
from opconform.case import Case
from opconform.tensor import Floats, Ints


def sign_after_rescale(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Rescale by the multiplier's magnitude, and then give the result its sign. TFLite's reference does."""
    x = case.inputs[0].centred
    m = np.where(x < 0, multipliers[1], multipliers[0])
    scaled = rescale(x, np.abs(m), NO_OFFSET)
    return case.output.zero_points + np.where(m < 0, -scaled, scaled)


def signed_multiplier(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Rescale by the multiplier with its sign: under a negative alpha, ties go the way that `rescale` sends them."""
    x = case.inputs[0].centred
    return rescale(x, np.where(x < 0, multipliers[1], multipliers[0]), case.output.zero_points)


def signed_slope(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Below 0, rescale by the other multiplier times alpha, in float32. XNNPACK does.

    Ties go where the rescale sends them, whatever alpha's sign.
    """
    x, positive = case.inputs[0].centred, multipliers[:1]
    negative = float32_multiplier(positive, case.attrs["alpha"], np.ones(1))
    return rescale(x, np.where(x < 0, negative, positive), case.output.zero_points)
