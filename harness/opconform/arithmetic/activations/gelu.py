"""gelu in each precision: x / 2 times a gate, which is 1 + erf(x / √2) or 1 + tanh(√(2/π) · (x + 0.044715 x³))."""

import math

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.activations.curves import logistic
from opconform.arithmetic.activations.libm import Libm
from opconform.arithmetic.functions import erfc
from opconform.arithmetic.profiles.rules import TFLITE_INTERPRETERS, rule, to_type
from opconform.core.tensor import Array

_CONSTANTS = (0.044715, math.sqrt(2 / math.pi), math.sqrt(1 / 2))


def real_gelu(x: Array, libm: Libm, approximate: bool) -> Array:
    """In float64, and in forms that do not cancel below 0: 1 + tanh(u) is 2 · logistic(2u)."""
    cubic, gain, root = _CONSTANTS
    return x * (logistic(2 * gain * (x + cubic * x * x * x)) if approximate else erfc(x * -root) / 2)


def float32_gelu(x: Array, libm: Libm, approximate: bool) -> Array:
    """Each step in float32, as LiteRT fills its tables."""
    cubic, gain, root = np.array(_CONSTANTS, np.float32)
    gate = 1 + libm("tanh", gain * (x + cubic * x * x * x)) if approximate else libm("erfc", x * -root)
    return np.asarray(x / 2 * gate)


def float16_gelu(x: Array, libm: Libm, approximate: bool) -> Array:
    """Each step in float16, with the cube before its factor. LiteRT's float16 kernel."""
    return _in_float16(x, (x * x).astype(np.float16) * x, libm, approximate)


def float16_gelu_by_power(x: Array, libm: Libm, approximate: bool) -> Array:
    """The same with a cube that is rounded once. TensorFlow chains its ops so."""
    return _in_float16(x, x * x * x, libm, approximate)


def _in_float16(x: Array, cube: Array, libm: Libm, approximate: bool) -> Array:
    x, cube, (cubic, gain, root) = x.astype(np.float16), cube.astype(np.float16), np.array(_CONSTANTS, np.float16)
    gate = 1 + libm("tanh", gain * (x + cubic * cube)) if approximate else libm("erfc", x * -root)
    return np.asarray(x / 2 * gate)


GELU = Step("gelu", real_gelu)

PROFILE_RULES = [
    (TFLITE_INTERPRETERS, rule("gelu", GELU.to(float16_gelu)).when(to_type("float16"))),
    (("tensorflow",), rule("gelu", GELU.to(float16_gelu_by_power)).when(to_type("float16"))),
]
