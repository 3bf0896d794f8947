"""A leaky_relu whose multiplier for negative values keeps its sign."""

import numpy as np

from opconform.arithmetic.multiplier import float32_multiplier
from opconform.arithmetic.rescale import Rescale
from opconform.case import Case
from opconform.tensor import Floats, Ints


def signed_slope(case: Case, multipliers: Floats, rescale: Rescale) -> Ints:
    """Below 0, rescale by the other multiplier times alpha, in float32. XNNPACK does.

    Ties go where the rescale sends them, whatever alpha's sign.
    """
    x, positive = case.inputs[0].centred, multipliers[:1]
    negative = float32_multiplier(positive, case.attrs["alpha"], np.ones(1))
    return rescale(x, np.where(x < 0, negative, positive), case.output.zero_points)
