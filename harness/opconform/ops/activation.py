"""Fused activations: a clamp on the way out of an operator."""

import math

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.ops.parameters import choice

REAL_RANGES = {
    "none": (-math.inf, math.inf),
    "relu": (0.0, math.inf),
    "relu6": (0.0, 6.0),
    "relu_n1_to_1": (-1.0, 1.0),
}
ACTIVATION = choice(*REAL_RANGES)


def activation_range(case: Case, arithmetic: Arithmetic) -> tuple[float, float]:
    """The least and the greatest stored value that the output may hold."""
    y, activation = case.output, case.attrs.get("activation", "none")
    if y.is_float:
        return REAL_RANGES[activation]
    if activation == "none":
        return y.bounds
    low, high = arithmetic.activation_end(np.array(REAL_RANGES[activation]), y.scales, y.zero_points).tolist()
    return max(low, y.bounds[0]), min(high, y.bounds[1])


def activate(values: Array, case: Case, arithmetic: Arithmetic) -> Array:
    """Clamp to the activation's range and to the output type's."""
    clamped = arithmetic.clamp(values, *activation_range(case, arithmetic))
    return arithmetic.overflow(clamped) if case.output.is_float else clamped


def activation_steps(case: Case) -> tuple[str, ...]:
    if case.output.is_float:
        return ("overflow", "clamp", "subnormals")
    return ("clamp",) if case.attrs.get("activation", "none") == "none" else ("clamp", "activation_end")
