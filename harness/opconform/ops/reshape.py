"""reshape: the same elements, in the same order, in the output's shape."""

from collections.abc import Mapping
from typing import Any

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.parameters import Dimensions


class Reshape(Operator):
    name = "reshape"
    summary = "x in the output's shape"
    only_moves = True
    axes = {"output_shape": Parameter(Dimensions, REQUIRED, "a list of lengths from 1, with as many elements as shape")}

    def check(self, case: Case) -> None:
        rules.require_type(case, rules.ANY_TYPE)
        rules.require_same_quantization(case)
        x, y = case.inputs[0], case.output
        if x.size != y.size:
            raise InvalidCase(
                f"shape {list(y.shape)} holds {y.size} elements, and the input {x.size}", "output", "shape"
            )

    def output_shape(self, case: Case) -> Shape:
        return case.output.shape

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].wide.reshape(case.output.shape)

    def sketch_output(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"shape": row["output_shape"]}


OPERATORS = (Reshape(),)
