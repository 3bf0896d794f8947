"""hard_swish: x times the gate (x + 3) / 6, which is clamped to [0, 1]."""

from dataclasses import replace

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic
from opconform.arithmetic.activations import curves
from opconform.arithmetic.activations.swish import fixed_point_swish
from opconform.arithmetic.floats import sum_bound
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.activation import activate
from opconform.ops.base import Operator

_QUANTIZED = replace(USUAL, curve=fixed_point_swish)


class HardSwish(Operator):
    name = "hard_swish"
    summary = "x · relu6(x + 3) / 6"
    combines = "sum"
    reach = 6.0

    def check(self, case: Case) -> None:
        rules.require_type(case, ("float32", "quantized int8"))
        rules.require_output_type(case, rules.type_name(case.inputs[0]))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return self.real(case)
        return activate(arithmetic.curve(case, arithmetic), case, arithmetic)

    def arithmetic(self, case: Case) -> Arithmetic:
        return USUAL if case.output.is_float else _QUANTIZED

    def steps(self, case: Case) -> tuple[str, ...]:
        return () if case.output.is_float else ("curve", "multiplier", "clamp")

    def bound(self, case: Case) -> Floats:
        # Between the bends it is a sum of two terms, x²/6 and x/2. Below them the gate is exactly 0.
        x = case.inputs[0].wide
        return np.where(x < -3, 0, sum_bound(2, curves.hard_swish(np.abs(x))))

    def real(self, case: Case) -> Floats:
        return curves.hard_swish(super().real(case))


OPERATORS = (HardSwish(),)
