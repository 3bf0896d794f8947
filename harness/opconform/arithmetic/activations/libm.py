"""The float32 functions of a C library, from which kernels fill their tables.

Libraries differ in the last bit of such a function, and that moves an entry of a table here and there.
"""

import ctypes
import ctypes.util
from collections.abc import Callable
from functools import cache

import numpy as np

from opconform.arithmetic import Arithmetic, Step, floats, functions
from opconform.arithmetic.activations import curves
from opconform.arithmetic.fixed_point import round_half_away, to_ints
from opconform.arithmetic.profiles.rules import TFLITE_INTERPRETERS, rule, to_type
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints

Libm = Callable[[str, Array], Array]  # applies the function of this name, such as "exp"; the result has x's type

_EXACT: dict[str, Callable[[Floats], Floats]] = {
    "exp": floats.exp,
    "expm1": functions.expm1,
    "log": functions.log,
    "erfc": functions.erfc,
    "tanh": curves.tanh,
}


def correctly_rounded(name: str, x: Array) -> Array:
    """The float32 that is nearest to the function's value."""
    return _EXACT[name](x.astype(np.float64)).astype(np.float32).astype(x.dtype)


def host_libm(name: str, x: Array) -> Array:
    """What this machine's C library gives, which is the one that a runtime in a Python wheel calls."""
    function = _host_function(name)
    distinct, places = np.unique(x, return_inverse=True)
    return np.array([function(value) for value in distinct.tolist()], x.dtype)[places].reshape(x.shape)


@cache
def _host_function(name: str) -> Callable[[float], float]:
    prototype = ctypes.CFUNCTYPE(ctypes.c_float, ctypes.c_float)
    return prototype((f"{name}f", ctypes.CDLL(ctypes.util.find_library("m"))))


def float_table_half_away(case: Case, arithmetic: Arithmetic) -> Ints:
    """logistic or tanh with each step in float32, over the output's scale, ties away from zero."""
    x, y, libm = curves.dequantized(case).astype(np.float32), case.output, arithmetic[LIBM]
    real = 1 / (1 + libm("exp", -x)) if case.op == "logistic" else libm("tanh", x)
    return y.zero_points + to_ints(round_half_away(real / y.scales.astype(np.float32)))


def exp_less_one(x: Array, libm: Libm) -> Array:
    """`e^x` is rounded before 1 is taken off. TFLite Micro does that."""
    return libm("exp", x) - np.float32(1)


def fused_exp_less_one(x: Array, libm: Libm) -> Array:
    """`e^x - 1` with one rounding."""
    return libm("expm1", x)


LIBM: Step[Libm] = Step("libm", correctly_rounded, elementwise=False)
EXPM1 = Step("expm1", exp_less_one, elementwise=False)

PROFILE_RULES = [
    (TFLITE_INTERPRETERS, rule(("exp", "log", "elu", "gelu"), LIBM.to(host_libm))),
    (TFLITE_INTERPRETERS, rule(("logistic", "tanh"), LIBM.to(host_libm)).when(to_type("int8", "uint8"))),
    ((*TFLITE_INTERPRETERS, "xnnpack"), rule("elu", EXPM1.to(fused_exp_less_one))),
]
