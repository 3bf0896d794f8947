"""cast: plain numbers in another type, as C converts them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.limits import SUBNORMALS
from opconform.core.case import Case
from opconform.core.dtypes import DType
from opconform.core.tensor import Array, Tensor
from opconform.ops import operands
from opconform.ops.elementwise import Elementwise
from opconform.ops.parameters import Row
from opconform.ops.signature import Operand, Output, Quantized

_TYPES = ("float32", "float16", "bfloat16", "int8", "uint8", "int16", "int32", "int64", "bool")


class Cast(Elementwise):
    """A float whose whole part does not fit an integer output is invalid: C and ONNX leave the result undefined."""

    name = "cast"
    summary = "x in the output's type; floats are cut toward zero, and integers keep their low bits"
    inputs = (Operand("x", Quantized.NEVER),)
    outputs = (Output(quantized=Quantized.NEVER, types=_TYPES),)
    types = (*_TYPES, "int4")

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        return [operands.packed_as_constant(x)]

    def operands(self, case: Case) -> tuple[Operand, ...]:
        return (Operand("x", Quantized.NEVER, values=_fitting_floats),) if _truncates(case) else self.inputs

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, y = case.inputs[0].wide, case.output
        # An integer goes straight to float32. By way of float64, an int64 would be rounded twice.
        return (x.astype(np.float32) if y.is_float else x).astype(y.dtype)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (SUBNORMALS,) if case.inputs[0].is_float else ()

    def input_range(self, case: Case) -> float | None:
        """Floats fill a narrow integer's range. For a wide one they stop where they would lose their fractions."""
        x = case.inputs[0]
        return min(case.output.bounds[1] + 1, 2.0 ** (x.type.precision + 1)) if _truncates(case) else None


def _truncates(case: Case) -> bool:
    return case.inputs[0].is_float and any(y.type.kind == "integer" for y in case.outputs)


def _fitting_floats(case: Case) -> tuple[Any, Any]:
    """The least and the greatest float whose whole part the output can hold."""
    source, (low, high) = case.inputs[0].type, case.output.bounds
    return -_float_below(1 - int(low), source), _float_below(int(high) + 1, source)


def _float_below(limit: int, dtype: DType) -> float:
    """The greatest finite float of this type that is less than a positive integer."""
    shift = (limit - 1).bit_length() - dtype.precision
    steps = (limit - 1) >> shift if shift > 0 else (limit << -shift) - 1
    return min(math.ldexp(steps, shift), dtype.bounds[1])


OPERATORS = (Cast(),)
