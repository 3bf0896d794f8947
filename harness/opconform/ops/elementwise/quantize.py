"""quantize and dequantize: the same real values in another type."""

from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.dequantize import DEQUANTIZE
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.quantize import QUANTIZE
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.elementwise import Elementwise
from opconform.ops.signature import Output, Quantized

_TYPES = (*rules.QUANTIZED, "quantized int32")


class Quantize(Elementwise):
    name = "quantize"
    aliases = ("quantizelinear",)
    summary = "floats or quantized values in the output's type, scale and zero point"
    outputs = (Output(quantized=Quantized.OWN, types=_TYPES),)
    types = ("float32", *_TYPES)

    def check(self, case: Case) -> None:
        if not case.output.is_quantized:
            raise InvalidCase("quantize needs an output with an integer dtype and a scale", "output")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if x.is_float:
            return self.activate(arithmetic[QUANTIZE](x.values, y.scales, y.zero_points), case, arithmetic)
        rescaled = arithmetic[RESCALE](x.minus_zero_point, self.multipliers(case, arithmetic), y.zero_points)
        return self.activate(rescaled, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return arithmetic[MULTIPLIER](case.inputs[0].scales, 1.0, case.output.scales)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (QUANTIZE, CLAMP) if case.inputs[0].is_float else (RESCALE, MULTIPLIER, CLAMP)


class Dequantize(Elementwise):
    name = "dequantize"
    aliases = ("dequantizelinear",)
    summary = "scale · (x − zero_point), as floats; or float16 as float32"
    outputs = (Output(quantized=Quantized.NEVER, types=("float32",)),)
    types = (*_TYPES, "float16")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x = case.inputs[0]
        return x.wide if x.is_float else arithmetic[DEQUANTIZE](x)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return () if case.inputs[0].is_float else (DEQUANTIZE,)

    def bound(self, case: Case) -> Floats:
        return np.zeros(()) if case.inputs[0].is_float else sum_bound(1, np.abs(self.real(case)))


OPERATORS = (Quantize(), Dequantize())
