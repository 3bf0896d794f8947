"""reshape: the same elements, in the same order, in the output's shape."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops.base import REQUIRED, Parameter
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.parameters import Dimensions, Row
from opconform.ops.sampling import RANKS, Sampler


def _same_size(sampler: Sampler) -> Shape:
    """Draw another shape with as many elements."""
    left, lengths = math.prod(sampler.shape), []
    for _ in range(sampler.pick(RANKS) - 1):
        lengths.append(sampler.divisor(left))
        left //= lengths[-1]
    return sampler.shuffled([*lengths, left])


class Reshape(Movement):
    name = "reshape"
    summary = "x in the output's shape"
    types = EVERY_TYPE
    axes = {
        "output_shape": Parameter(
            Dimensions, REQUIRED, "a list of lengths from 1, with as many elements as shape", draw=_same_size
        )
    }

    def check(self, case: Case) -> None:
        x, y = case.inputs[0], case.output
        if x.size != y.size:
            raise InvalidCase(
                f"shape {list(y.shape)} holds {y.size} elements, and the input {x.size}", "output", "shape"
            )

    def output_shape(self, case: Case) -> Shape:
        return case.output.shape

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].wide.reshape(case.output.shape)

    def matrix_output(self, row: Row) -> Mapping[str, Any]:
        return {"shape": row["output_shape"]}

    def refit(self, case: Case) -> Case:
        size = case.inputs[0].size
        return case if case.output.size == size else case.with_output(replace(case.output, shape=(size,)))


def identity(id: str, x: Tensor) -> Case:
    """Make the case that copies x, which any backend can run and which allows no rounding."""
    return Case(id, Reshape.name, {}, (x,), (x,))


OPERATORS = (Reshape(),)
