"""Activation functions of real numbers, and ways to take quantized values through them.

A step here gives the output before its clamp.
"""

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.fixed_point import round_half_even, to_ints
from opconform.arithmetic.floats import exp
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints


def logistic(x: Floats) -> Floats:
    return 1 / (1 + exp(-x))


def tanh(x: Floats) -> Floats:
    """Near 0, where the quotient would cancel, the start of its series."""
    power = exp(-2 * np.abs(x))
    return np.where(np.abs(x) < 2**-10, x - x * x * x / 3, np.sign(x) * (1 - power) / (1 + power))


def hard_swish(x: Floats) -> Floats:
    return x * np.clip(x + 3, 0, 6) / 6


def rescaled_input(case: Case, arithmetic: Arithmetic) -> Ints:
    """The input on the output's scale. The clamp makes a relu of it."""
    x, y = case.inputs[0], case.output
    return arithmetic[RESCALE](x.minus_zero_point, arithmetic[MULTIPLIER](x.scales, 1.0, y.scales), y.zero_points)


def float_table_to_even(case: Case, arithmetic: Arithmetic) -> Ints:
    """logistic or tanh, rounded to float32 once, over the output's scale plus its zero point, ties to even."""
    x, y = dequantized(case), case.output
    real = _in_float32(logistic(x) if case.op == "logistic" else tanh(x))
    return to_ints(round_half_even(real / _in_float32(y.scales) + _in_float32(y.zero_points)))


def dequantized(case: Case) -> Floats:
    x = case.inputs[0]
    return _in_float32(x.minus_zero_point * x.scales).astype(np.float64)


def _in_float32(x: Array) -> Array:
    return x.astype(np.float32)


CURVE = Step("curve", rescaled_input)
