"""Fused activations: a clamp on the way out of an operator, by its name or to a range of stored values."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.limits import CLAMP, OVERFLOW, SUBNORMALS
from opconform.arithmetic.scaling.quantize import ACTIVATION_END
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES, float32
from opconform.core.tensor import Array, Tensor
from opconform.errors import InvalidCase
from opconform.ops.parameters import Int32, Parameter, Real, words
from opconform.ops.sampling import Sampler

Activation = str | tuple[float, float]

REAL_RANGES = {
    "none": (-math.inf, math.inf),
    "relu": (0.0, math.inf),
    "relu6": (0.0, 6.0),
    "relu_n1_to_1": (-1.0, 1.0),
}
RANGE = "range"  # what features and C call a pair of stored values
_INPUT_RANGES = {"relu6": 9.0, "relu_n1_to_1": 2.0}

_Activation: Any = words(*REAL_RANGES) | tuple[Int32 | Real, Int32 | Real]
_IN_WORDS = f"{', '.join(REAL_RANGES)}, or the least and the greatest stored value, as in [-100, 100]"


@dataclass(frozen=True, eq=False)
class FusedActivation(Parameter):
    """An attribute of this type clamps the first output. One that is only called `activation` does not."""

    kind: Any = _Activation
    default: Any = "none"
    takes: str = _IN_WORDS

    def completed(self, value: Any, case: Case) -> Any:
        """Give the ends of a range the output's kind of number, so that 6 and 6.0 are one case."""
        if isinstance(value, str):
            return value
        return tuple(float32(end) if case.output.is_float or end != int(end) else int(end) for end in value)

    def check(self, case: Case, name: str) -> None:
        if isinstance(ends := case.attrs[name], str):
            return
        (low, high), y = ends, case.output
        if low > high:
            raise InvalidCase(f"the range of {name} is empty; write [{high}, {low}]", "attrs", name)
        least, greatest = y.bounds if y.dtype != "int64" else DTYPES["int32"].bounds
        if low < least or high > greatest or not (y.is_float or (low, high) == (int(low), int(high))):
            kind = "values" if y.is_float else "whole stored values"
            message = f"{name} is [{low}, {high}]; for an output of {y.dtype}, give {kind} from {least} to {greatest}"
            raise InvalidCase(message, "attrs", name)

    def sample(self, sampler: Sampler) -> Any:
        if sampler.chance(sampler.boldness / 8):
            return tuple(sorted(sampler.rng.integer(-128, 255) for _ in range(2)))
        return sampler.pick(list(REAL_RANGES)) if sampler.chance(sampler.boldness) else self.default


ACTIVATION = FusedActivation()


def activation_name(activation: Activation) -> str:
    return activation if isinstance(activation, str) else RANGE


def input_range(activation: Activation, y: Tensor) -> float | None:
    """How far from 0 real inputs must go for some results to be clamped. None if that depends on no real number."""
    if isinstance(activation, str):
        return _INPUT_RANGES.get(activation)
    return None if y.is_quantized else 1.5 * max(map(abs, activation))


def clamp_range(y: Tensor, activation: Activation, arithmetic: Arithmetic) -> tuple[float, float]:
    """The least and the greatest stored value that an output may hold after this activation."""
    if not isinstance(activation, str):
        return activation
    if y.is_float:
        return REAL_RANGES[activation]
    if activation == "none":
        return y.bounds
    if y.dtype == "int64":  # its ends lie beyond what a quantizing step can give
        low, high = REAL_RANGES[activation]
        return int(low), int(min(high, y.bounds[1]))
    low, high = arithmetic[ACTIVATION_END](np.array(REAL_RANGES[activation]), y.scales, y.zero_points).tolist()
    return max(low, y.bounds[0]), min(high, y.bounds[1])


def clamp(values: Array, y: Tensor, arithmetic: Arithmetic, activation: Activation = "none") -> Array:
    """Clamp to the range of the output's type, and to the activation's."""
    clamped = arithmetic[CLAMP](values, *clamp_range(y, activation, arithmetic))
    return arithmetic[OVERFLOW](clamped) if y.is_float else clamped


def clamp_steps(y: Tensor, activation: Activation) -> tuple[Step[Any], ...]:
    if y.is_float:
        return (OVERFLOW, CLAMP, SUBNORMALS)
    return (CLAMP,) if activation_name(activation) in ("none", RANGE) else (CLAMP, ACTIVATION_END)
