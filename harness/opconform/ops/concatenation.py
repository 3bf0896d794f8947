"""concatenation: tensors one after the other along an axis."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.axes import Axis, require_axes_exist
from opconform.ops.base import Operator, Parameter
from opconform.ops.parameters import choice

_MOST_INPUTS = 16


class Concatenation(Operator):
    name = "concatenation"
    summary = "tensors joined along one axis"
    inputs = tuple(f"x{position}" for position in range(_MOST_INPUTS))
    variadic = True
    attributes = {"axis": Parameter(Axis, -1, "an axis, from 0 or back from -1")}
    only_moves = True
    axes = {
        "count": Parameter(Annotated[int, Field(ge=1, le=_MOST_INPUTS)], 2, f"1 to {_MOST_INPUTS} inputs"),
        "lengths": choice("unequal", "equal"),
    }

    def check(self, case: Case) -> None:
        rules.require_type(case, rules.ANY_TYPE)
        rules.require_rank(case, 1, rules.MAX_RANK)
        require_axes_exist(case, "axis")
        first, axis = case.inputs[0], case.attrs["axis"]
        for position, x in enumerate(case.inputs):
            if (x.dtype, x.scale, x.zero_point) != (first.dtype, first.scale, first.zero_point):
                message = "concatenation does not convert; give every input the first's dtype, scale and zero point"
                raise InvalidCase(message, "inputs", position)
            if len(x.shape) != len(first.shape) or _with_length(x.shape, axis, first.shape[axis]) != first.shape:
                message = f"shapes {list(first.shape)} and {list(x.shape)} may differ only on axis {axis}"
                raise InvalidCase(message, "inputs", position, "shape")
        rules.require_same_quantization(case)

    def output_shape(self, case: Case) -> Shape:
        axis = case.attrs["axis"]
        return _with_length(case.inputs[0].shape, axis, sum(x.shape[axis] for x in case.inputs))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.concatenate([x.wide for x in case.inputs], case.attrs["axis"])

    def sketch(self, x: Tensor, row: Mapping[str, Any]) -> tuple[Tensor, ...]:
        """Unequal inputs are longer than the row's shape by 0, 1, 2, 0, 1 and so on."""
        axis, count = row["axis"], int(row["count"])
        if row["lengths"] == "equal" or not -len(x.shape) <= axis < len(x.shape):  # the check refuses such an axis
            return (x,) * count
        return tuple(replace(x, shape=_with_length(x.shape, axis, x.shape[axis] + i % 3)) for i in range(count))


def _with_length(shape: Shape, axis: int, length: int) -> Shape:
    return tuple(length if i == axis % len(shape) else size for i, size in enumerate(shape))


OPERATORS = (Concatenation(),)
