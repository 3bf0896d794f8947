"""The family of operators whose output elements are copies of input elements."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.ops import rules
from opconform.ops.base import Operator, PerOutput, per_output
from opconform.ops.reads import Element, Place, Reads, unravel

EVERY_TYPE = (*rules.ANY_TYPE, "int64", "bool", "float16", "bfloat16")
MOST_TENSORS = 16  # that an operator joins, or cuts its input into


class Movement(Operator):
    """Its reference must work on any values, since a trace gives it the elements' numbers to move."""

    types: tuple[str, ...] = rules.ANY_TYPE
    mixes_values = False

    def compute(self, case: Case, arithmetic: Arithmetic) -> PerOutput:
        return self.reference(case, arithmetic)  # a copy flushes no subnormal

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        position = self.moved(case, element, arithmetic, lambda position, x: np.full(x.size, position))
        flat = self.moved(case, element, arithmetic, lambda position, x: np.arange(x.size))
        at = unravel(flat, case.inputs[position].shape)
        return Reads(lines=[("copy of", f"{self.operands(case)[position].name}{list(at)}")])

    def moved(
        self, case: Case, element: Element, arithmetic: Arithmetic, number: Callable[[int, Tensor], Array]
    ) -> int:
        """Number the elements of each input that is copied from, and see which number arrives."""
        inputs = tuple(
            Tensor("int32", x.shape, number(position, x).reshape(x.shape)) if operand.has_main_type else x
            for position, (operand, x) in enumerate(zip(self.operands(case), case.inputs, strict=True))
        )
        numbered = replace(case, inputs=inputs, outputs=tuple(Tensor("int32", y.shape) for y in case.outputs))
        moved = per_output(self.reference(numbered, arithmetic))[element.output]
        return int(np.reshape(moved, case.outputs[element.output].shape)[element.at])
