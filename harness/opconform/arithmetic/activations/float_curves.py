"""Ways to take floats through logistic and tanh."""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.activations.libm import correctly_rounded
from opconform.arithmetic.profiles.rules import TFLITE_OPTIMIZED, rule, to_type
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Floats


def rounded_once(function: Callable[[Floats], Floats], x: Floats) -> Array:
    """The function itself. The bound covers a kernel that works in float32 and rounds to its type at the end."""
    return function(x)


def float16_logistic(function: Callable[[Floats], Floats], x: Floats) -> Array:
    """`e^x / (1 + e^x)` with each step in float16, and 1 where the power overflows. Eigen computes it so."""
    return _logistic_in_own_type(x.astype(np.float16))


def bfloat16_logistic(function: Callable[[Floats], Floats], x: Floats) -> Array:
    """The same with each step in bfloat16."""
    return _logistic_in_own_type(x.astype(DTYPES["bfloat16"].storage))


def _logistic_in_own_type(x: Array) -> Array:
    power = correctly_rounded("exp", x)
    return np.where(np.isinf(power), 1, (power / (np.ones_like(x) + power)).astype(np.float64))


FLOAT_CURVE = Step("float curve", rounded_once)

_EIGEN = (*TFLITE_OPTIMIZED, "tensorflow")
PROFILE_RULES = [
    (_EIGEN, rule("logistic", FLOAT_CURVE.to(float16_logistic)).when(to_type("float16"))),
    (_EIGEN, rule("logistic", FLOAT_CURVE.to(bfloat16_logistic)).when(to_type("bfloat16"))),
]
