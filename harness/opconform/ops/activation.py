"""Fused activations: a clamp on the way out of an operator."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.limits import CLAMP, OVERFLOW, SUBNORMALS
from opconform.arithmetic.scaling.quantize import ACTIVATION_END
from opconform.core.tensor import Array, Tensor
from opconform.ops.parameters import Parameter, either, words

REAL_RANGES = {
    "none": (-math.inf, math.inf),
    "relu": (0.0, math.inf),
    "relu6": (0.0, 6.0),
    "relu_n1_to_1": (-1.0, 1.0),
}
INPUT_RANGES = {"relu6": 9.0, "relu_n1_to_1": 2.0}  # how far from 0 inputs must go for some results to be clamped

_Activation = words(*REAL_RANGES)
_IN_WORDS = either(tuple(REAL_RANGES))


@dataclass(frozen=True, eq=False)
class FusedActivation(Parameter):
    """An attribute of this type clamps the first output. One that is only called `activation` does not."""

    kind: Any = _Activation
    default: Any = "none"
    takes: str = _IN_WORDS


ACTIVATION = FusedActivation()


def clamp_range(y: Tensor, activation: str, arithmetic: Arithmetic) -> tuple[float, float]:
    """The least and the greatest stored value that an output may hold after this activation."""
    if y.is_float:
        return REAL_RANGES[activation]
    if activation == "none":
        return y.bounds
    if y.dtype == "int64":  # its ends lie beyond what a quantizing step can give
        low, high = REAL_RANGES[activation]
        return int(low), int(min(high, y.bounds[1]))
    low, high = arithmetic[ACTIVATION_END](np.array(REAL_RANGES[activation]), y.scales, y.zero_points).tolist()
    return max(low, y.bounds[0]), min(high, y.bounds[1])


def clamp(values: Array, y: Tensor, arithmetic: Arithmetic, activation: str = "none") -> Array:
    """Clamp to the range of the output's type, and to the activation's."""
    clamped = arithmetic[CLAMP](values, *clamp_range(y, activation, arithmetic))
    return arithmetic[OVERFLOW](clamped) if y.is_float else clamped


def clamp_steps(y: Tensor, activation: str) -> tuple[Step[Any], ...]:
    if y.is_float:
        return (OVERFLOW, CLAMP, SUBNORMALS)
    return (CLAMP,) if activation == "none" else (CLAMP, ACTIVATION_END)
