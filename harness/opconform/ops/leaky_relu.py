"""leaky_relu: x where it is not negative, else alpha · x."""

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import sum_bound
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.activation import activate
from opconform.ops.base import Operator, Parameter
from opconform.ops.parameters import Real


class LeakyRelu(Operator):
    name = "leaky_relu"
    summary = "x where it is not negative, else alpha · x"
    attributes = {"alpha": Parameter(Real, float32(0.2), "a finite real number")}
    combines = "sum"

    def check(self, case: Case) -> None:
        rules.require_type(case, ("float32", *rules.QUANTIZED))
        rules.require_output_type(case, rules.type_name(case.inputs[0]))
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return self.real(case)
        return activate(arithmetic.leak(case, self.multipliers(case, arithmetic), arithmetic.rescale), case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """Of the values from 0 up, and of those below."""
        return arithmetic.multiplier(case.inputs[0].scales, np.array([1, case.attrs["alpha"]]), case.output.scales)

    def steps(self, case: Case) -> tuple[str, ...]:
        return () if case.output.is_float else ("rescale", "multiplier", "leak", "clamp")

    def bound(self, case: Case) -> Floats:
        return np.where(case.inputs[0].values < 0, sum_bound(1, np.abs(self.real(case))), 0)

    def real(self, case: Case) -> Floats:
        x = super().real(case)
        return np.where(x < 0, x * case.attrs["alpha"], x)


OPERATORS = (LeakyRelu(),)
