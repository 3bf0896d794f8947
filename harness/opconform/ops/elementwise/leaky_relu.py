"""leaky_relu: x where it is not negative, else alpha · x."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.activations.leak import LEAK
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.elementwise import Elementwise
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import real
from opconform.ops.signature import Output, Quantized


class LeakyRelu(Elementwise):
    name = "leaky_relu"
    aliases = ("leakyrelu",)
    summary = "x where it is not negative, else alpha · x"
    attributes = {"alpha": real(0.2)}
    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", *rules.QUANTIZED)

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return self.real(case)
        return self.activate(
            arithmetic[LEAK](case, self.multipliers(case, arithmetic), arithmetic[RESCALE]), case, arithmetic
        )

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """Of the values from 0 up, and of those below."""
        return arithmetic[MULTIPLIER](case.inputs[0].scales, np.array([1, case.attrs["alpha"]]), case.output.scales)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return () if case.output.is_float else (RESCALE, MULTIPLIER, LEAK, CLAMP)

    def bound(self, case: Case) -> Floats:
        return np.where(case.inputs[0].values < 0, sum_bound(1, np.abs(self.real(case))), 0)

    def real(self, case: Case) -> Floats:
        x = super().real(case)
        return np.where(x < 0, x * case.attrs["alpha"], x)

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), "alpha is ignored: negative values give 0": attribute_as("alpha", 0.0)}


OPERATORS = (LeakyRelu(),)
