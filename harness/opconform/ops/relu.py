"""relu and relu6 as operators of their own: a rescale, and the clamp of the fused activation."""

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.activation import activate
from opconform.ops.base import Operator


class Relu(Operator):
    name = "relu"
    summary = "x where it is positive, else 0"
    combines = "sum"

    def check(self, case: Case) -> None:
        rules.require_type(case, ("float32", "quantized int8", "quantized int16"))
        rules.require_output_type(case, rules.type_name(case.inputs[0]))
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        values = case.inputs[0].wide if case.output.is_float else arithmetic.curve(case, arithmetic)
        return activate(values, case.with_attrs(activation=self.name), arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return arithmetic.multiplier(case.inputs[0].scales, 1.0, case.output.scales)

    def steps(self, case: Case) -> tuple[str, ...]:
        if case.output.is_float:
            return ("clamp", "subnormals")
        return ("curve", "rescale", "multiplier", "clamp", "activation_end")


class Relu6(Relu):
    name = "relu6"
    summary = "x, clamped to [0, 6]"
    reach = 9.0


OPERATORS = (Relu(), Relu6())
