"""quantize and dequantize: the same real values in another type."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import sum_bound
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.activation import activate
from opconform.ops.base import Operator
from opconform.ops.parameters import choice

_TYPES = (*rules.QUANTIZED, "quantized int32")


class Quantize(Operator):
    name = "quantize"
    summary = "floats or quantized values in the output's type, scale and zero point"
    axes = {"output_dtype": choice("int8", "uint8", "int16", "int32")}
    combines = "sum"
    rescales_int32 = True

    def check(self, case: Case) -> None:
        rules.require_type(case, ("float32", *_TYPES))
        if not case.output.is_quantized:
            raise InvalidCase("quantize needs an output with an integer dtype and a scale", "output")
        rules.require_output_type(case, *_TYPES)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if x.is_float:
            return activate(arithmetic.quantize(x.values, y.scales, y.zero_points), case, arithmetic)
        rescaled = arithmetic.rescale(x.minus_zero_point, self.multipliers(case, arithmetic), y.zero_points)
        return activate(rescaled, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return arithmetic.multiplier(case.inputs[0].scales, 1.0, case.output.scales)

    def steps(self, case: Case) -> tuple[str, ...]:
        return ("quantize", "clamp") if case.inputs[0].is_float else ("rescale", "multiplier", "clamp")

    def sketch_output(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"dtype": row["output_dtype"], "scale": 1.0}


class Dequantize(Operator):
    name = "dequantize"
    summary = "scale · (x − zero_point), as floats"
    rescales_int32 = True

    def default_output(self, x: Tensor) -> Tensor:
        return Tensor("float32", x.shape)

    def check(self, case: Case) -> None:
        rules.require_type(case, _TYPES)
        rules.require_output_type(case, "float32")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return arithmetic.dequantize(case.inputs[0])

    def steps(self, case: Case) -> tuple[str, ...]:
        return ("dequantize",)

    def bound(self, case: Case) -> Floats:
        return sum_bound(1, np.abs(self.real(case)))


OPERATORS = (Quantize(), Dequantize())
