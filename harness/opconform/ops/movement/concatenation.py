"""concatenation: tensors one after the other along an axis."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis, with_length
from opconform.ops.base import Parameter
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.parameters import Row, choice
from opconform.ops.signature import Like, Operand


class Concatenation(Movement):
    name = "concatenation"
    summary = "tensors joined along one axis"
    types = EVERY_TYPE
    inputs = (Operand("x", Like(), most=16, shares_draws=True),)
    attributes = {"axis": Axis(default=-1)}
    ranks = (1, rules.MAX_RANK)

    def check(self, case: Case) -> None:
        first, axis = case.inputs[0], case.attrs["axis"]
        for position, x in enumerate(case.inputs):
            if len(x.shape) != len(first.shape) or with_length(x.shape, axis, first.shape[axis]) != first.shape:
                message = f"shapes {list(first.shape)} and {list(x.shape)} may differ only on axis {axis}"
                raise InvalidCase(message, "inputs", position, "shape")

    def output_shape(self, case: Case) -> Shape:
        axis = case.attrs["axis"]
        return with_length(case.inputs[0].shape, axis, sum(x.shape[axis] for x in case.inputs))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.concatenate([x.wide for x in case.inputs], case.attrs["axis"])

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {**super().operand_axes(), "lengths": choice("unequal", "equal")}

    def matrix_inputs(self, x: Tensor, row: Row) -> tuple[Tensor, ...]:
        """Unequal inputs are longer than the row's shape by 0, 1, 2, 0, 1 and so on."""
        axis, count = row["axis"], int(row["count"])
        if row["lengths"] == "equal" or not -len(x.shape) <= axis < len(x.shape):  # the check refuses such an axis
            return (x,) * count
        return tuple(replace(x, shape=with_length(x.shape, axis, x.shape[axis] + i % 3)) for i in range(count))


OPERATORS = (Concatenation(),)
