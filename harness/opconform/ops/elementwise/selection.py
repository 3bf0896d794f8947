"""maximum and minimum: one of two operands, element by element."""

from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.limits import SUBNORMALS
from opconform.arithmetic.selection import SELECTED_OPERAND, SELECTION, Select
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.ops import rules
from opconform.ops.elementwise import Binary
from opconform.ops.signature import Like, Operand


class Selection(Binary):
    """Both operands and the output share one quantization, so stored values compare as the real ones do."""

    inputs = (Operand("a"), Operand("b", Like("a")))
    types = ("float32", *rules.QUANTIZED, "int32", "int64")
    select: Select

    def compute(self, case: Case, arithmetic: Arithmetic) -> Array:
        return self.reference(case, arithmetic)  # its own step flushes subnormals

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        a, b = (x.wide for x in case.inputs)
        return (
            arithmetic[SELECTED_OPERAND](a, b, self.select, arithmetic) if case.output.is_float else self.select(a, b)
        )

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (SELECTION, SUBNORMALS, SELECTED_OPERAND) if case.output.is_float else ()


class Maximum(Selection):
    name = "maximum"
    summary = "the greater of a and b"
    select = np.maximum


class Minimum(Selection):
    name = "minimum"
    summary = "the lesser of a and b"
    select = np.minimum


OPERATORS = (Maximum(), Minimum())
