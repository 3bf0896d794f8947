"""quantize and dequantize: the same real values in another type."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.dequantize import DEQUANTIZE
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, multipliers_of
from opconform.arithmetic.scaling.quantize import QUANTIZE
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import operands, rules, stated_rescale
from opconform.ops.elementwise import Elementwise
from opconform.ops.features import FLAG, Features
from opconform.ops.movement.reshape import identity
from opconform.ops.parameters import Row
from opconform.ops.signature import Operand, Output, Quantized
from opconform.ops.via_float import as_floats

_TYPES = (*rules.QUANTIZED, "quantized int32")


class Quantize(Elementwise):
    name = "quantize"
    aliases = ("quantizelinear",)
    summary = "floats or quantized values in the output's type, scale and zero point"
    outputs = (Output(quantized=Quantized.OWN, types=_TYPES),)
    attributes = stated_rescale.ATTRIBUTES
    types = ("float32", *_TYPES)

    def check(self, case: Case) -> None:
        if not case.output.is_quantized:
            raise InvalidCase("quantize needs an output with an integer dtype and a scale", "output")
        stated_rescale.check(case, [1])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0], case.output
        if x.is_float:
            return self.activate(arithmetic[QUANTIZE](x.values, y.scales, y.zero_points), case, arithmetic)
        rescaled = arithmetic[RESCALE](x.minus_zero_point, self.multipliers(case, arithmetic), y.zero_points)
        return self.activate(rescaled, case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return multipliers_of(case, arithmetic, case.inputs[0].scales, 1.0, case.output.scales)

    def in_floats(self, case: Case) -> Case | None:
        floats = super().in_floats(case)
        return floats and identity(case.id, floats.inputs[0])

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (QUANTIZE, CLAMP) if case.inputs[0].is_float else (RESCALE, MULTIPLIER, CLAMP)


class Dequantize(Elementwise):
    name = "dequantize"
    aliases = ("dequantizelinear",)
    summary = "scale · (x − zero_point), as floats; or float16 as float32"
    outputs = (Output(quantized=Quantized.NEVER, types=("float32",)),)
    inputs = (Operand("x", Quantized.PER_AXIS),)
    types = (*_TYPES, "float16", "quantized int4")
    later_types = ("quantized int4",)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        return super().matrix_inputs(operands.packed_as_constant(x), row)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x = case.inputs[0]
        return arithmetic[DEQUANTIZE](x) if self.steps(case) else x.real

    def in_floats(self, case: Case) -> Case | None:
        x = case.inputs[0]
        return identity(case.id, as_floats(x, x.real)) if x.is_quantized else None

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        x = case.inputs[0]
        return (DEQUANTIZE,) if x.is_quantized and x.quantization.is_per_tensor else ()

    def features(self) -> Sequence[Features]:
        per_channel = Features({"per_channel": FLAG}, lambda case: {"per_channel": len(case.inputs[0].scales) > 1})
        return [*super().features(), per_channel]

    def bound(self, case: Case) -> Floats:
        return np.zeros(()) if case.inputs[0].is_float else sum_bound(1, np.abs(self.real(case)))


OPERATORS = (Quantize(), Dequantize())
