"""The two S-shaped functions: logistic, 1 / (1 + e^-x), and tanh. A quantized output spans the function's range."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic, Step
from opconform.arithmetic.activations import curves
from opconform.arithmetic.activations.curves import CURVE
from opconform.arithmetic.activations.float_curves import FLOAT_CURVE
from opconform.arithmetic.activations.libm import LIBM, float_table_half_away
from opconform.arithmetic.activations.sigmoids import fixed_point_sigmoid, interpolated_sigmoid
from opconform.arithmetic.floats import EPSILON
from opconform.arithmetic.limits import CLAMP
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.elementwise import Elementwise
from opconform.ops.signature import Output, Quantized

_GOLDEN = {
    "int8": USUAL.using(CURVE, fixed_point_sigmoid),
    "uint8": USUAL.using(CURVE, float_table_half_away),  # LiteRT's, as TFLite Micro has none
    "int16": USUAL.using(CURVE, interpolated_sigmoid),
}


class Sigmoid(Elementwise):
    function: Callable[[Floats], Floats]
    outputs = (Output(quantized=Quantized.FIXED),)
    types = ("float32", "float16", "bfloat16", *rules.QUANTIZED)
    later_types = ("quantized uint8",)
    output_quantization: Mapping[str, tuple[float, int]]  # the scale and the zero point, by dtype
    is_approximated = True

    def default_output(self, x: Tensor) -> Tensor:
        scale, zero_point = self.output_quantization.get(x.dtype, (None, 0))
        return Tensor(x.dtype, x.shape, scale=scale, zero_point=zero_point)

    def check(self, case: Case) -> None:
        x, y = case.inputs[0], case.output
        rules.require_output_type(case, rules.type_name(x))
        rules.require_symmetric_int16(case)
        if y.is_quantized and (y.scale, y.zero_point) != self.output_quantization[y.dtype]:
            scale, zero_point = self.output_quantization[y.dtype]
            message = f"{y.dtype} {self.name} gives scale {scale} (1/{1 / scale:.0f}) and zero point {zero_point}"
            raise InvalidCase(message, "output")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return arithmetic[FLOAT_CURVE](self.function, case.inputs[0].wide)
        return self.activate(arithmetic[CURVE](case, arithmetic), case, arithmetic)

    def arithmetic(self, case: Case) -> Arithmetic:
        return _GOLDEN.get(case.output.dtype, USUAL)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        if case.output.is_float:
            return () if case.output.dtype == "float32" else (FLOAT_CURVE,)
        return (CURVE, CLAMP) if case.output.dtype == "int16" else (CURVE, LIBM, CLAMP)

    def real(self, case: Case) -> Floats:
        return self.function(super().real(case))


class Logistic(Sigmoid):
    name = "logistic"
    aliases = ("sigmoid",)
    summary = "1 / (1 + e^-x)"
    function = staticmethod(curves.logistic)
    output_quantization = {"int8": (1 / 256, -128), "uint8": (1 / 256, 0), "int16": (1 / 32768, 0)}
    real_range = 18.0  # float32 gives 1 from about 17

    def bound(self, case: Case) -> Floats:
        # 4 for the exponential, as in softmax, and one each for the sum and the quotient. The lower tail may be 1 less
        # the upper one, which has the absolute errors of a sum just above 1 and of a quotient just below.
        # Far down that sum is exactly 1, and the smaller allowance keeps out a result of -2^-24.
        y = self.real(case)
        bound: Floats = EPSILON * (6 * y + np.where(y < EPSILON / 4, 1 / 2, 1 / 2 + 1 / 4))
        return bound


class Tanh(Sigmoid):
    name = "tanh"
    summary = "the hyperbolic tangent"
    function = staticmethod(curves.tanh)
    output_quantization = {"int8": (1 / 128, 0), "uint8": (1 / 128, 128), "int16": (1 / 32768, 0)}
    real_range = 10.0  # float32 gives 1 from about 9

    def bound(self, case: Case) -> Floats:
        # As t / (t + 2) with t = e^2x - 1, 6 epsilons of the result: 4 for the exponential, and one each for the sum
        # and the quotient. As 2 / (1 + e^-2x) - 1, the same errors are relative to 1, and come to 3 epsilons at 0.
        bound: Floats = 3 * EPSILON * (1 + np.abs(self.real(case)))
        return bound


OPERATORS = (Logistic(), Tanh())
