"""split: a tensor cut into equal parts along an axis."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis, with_length
from opconform.ops.movement import Movement
from opconform.ops.parameters import Parameter
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Output

_MOST_PARTS = 16


def _divisor_of_axis(sampler: Sampler) -> int:
    axis, shape = sampler.row["axis"], sampler.shape
    return min(sampler.divisor(shape[axis]), _MOST_PARTS) if -len(shape) <= axis < len(shape) else 1


class Split(Movement):
    name = "split"
    summary = "x cut into equal parts along one axis"
    outputs = (Output("part", most=_MOST_PARTS),)
    types = (*rules.ANY_TYPE, "int64")
    ranks = (1, rules.MAX_RANK)
    attributes = {
        "axis": Axis(default=-1),
        "num_splits": Parameter(
            Annotated[int, Field(ge=1, le=_MOST_PARTS)], 2, f"1 to {_MOST_PARTS} parts", draw=_divisor_of_axis
        ),
    }

    def check(self, case: Case) -> None:
        length, parts = case.inputs[0].shape[case.attrs["axis"]], case.attrs["num_splits"]
        if length % parts:
            raise InvalidCase(f"an axis of length {length} has no {parts} equal parts", "attrs", "num_splits")

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        shape, axis, parts = case.inputs[0].shape, case.attrs["axis"], int(case.attrs["num_splits"])
        return [with_length(shape, axis, shape[axis] // parts)] * parts

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        return np.split(case.inputs[0].wide, case.attrs["num_splits"], case.attrs["axis"])


OPERATORS = (Split(),)
