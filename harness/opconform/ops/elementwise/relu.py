"""relu and relu6 as operators of their own: a rescale, and the clamp of the fused activation."""

from typing import Any

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.activations.curves import CURVE
from opconform.arithmetic.limits import CLAMP, SUBNORMALS
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.quantize import ACTIVATION_END
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.activation import clamp
from opconform.ops.elementwise import Elementwise
from opconform.ops.signature import Output, Quantized


class Relu(Elementwise):
    name = "relu"
    summary = "x where it is positive, else 0"
    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", *rules.QUANTIZED, *rules.HALVES)
    later_types = ("quantized uint8", *rules.HALVES)

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        values = case.inputs[0].wide if case.output.is_float else arithmetic[CURVE](case, arithmetic)
        return clamp(values, case.output, arithmetic, activation=self.name)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return arithmetic[MULTIPLIER](case.inputs[0].scales, 1.0, case.output.scales)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        if case.output.is_float:
            return (CLAMP, SUBNORMALS)
        return (CURVE, RESCALE, MULTIPLIER, CLAMP, ACTIVATION_END)


class Relu6(Relu):
    name = "relu6"
    summary = "x, clamped to [0, 6]"
    real_range = 9.0


OPERATORS = (Relu(), Relu6())
