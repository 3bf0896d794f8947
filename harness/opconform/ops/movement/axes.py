"""pack, unpack, expand_dims and squeeze: operators that add an axis or take some away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axes, Axis, AxisNumber, from_first
from opconform.ops.movement import EVERY_TYPE, MOST_TENSORS, Movement
from opconform.ops.parameters import Parameter
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Operand, Output


@dataclass(frozen=True, eq=False)
class NewAxis(Parameter):
    """An axis of the output, which has one more than the first input."""

    kind: Any = AxisNumber
    default: Any = 0
    takes: str = "an axis of the output, from 0 or back from -1"
    least: int = 0

    def check(self, case: Case, name: str) -> None:
        axis, rank = case.attrs[name], len(case.inputs[0].shape) + 1
        if not -rank <= axis < rank:
            raise InvalidCase(f"the output has no axis {axis}; {name} takes {-rank} to {rank - 1} here", "attrs", name)

    def without_axis(self, value: Any, axis: int, rank: int) -> Any:
        return value % (rank + 1) - (value % (rank + 1) > axis)

    def sample(self, sampler: Sampler) -> Any:
        rank = min(len(sampler.shape) + 1, rules.MAX_RANK)
        return sampler.rng.integer(-rank, rank - 1)


class ExpandDims(Movement):
    name = "expand_dims"
    summary = "x with a new axis of length 1"
    aliases: tuple[str, ...] = ("unsqueeze",)
    types = EVERY_TYPE
    ranks = (0, rules.MAX_RANK - 1)
    attributes = {"axis": NewAxis()}

    def output_shape(self, case: Case) -> Shape:
        shape = case.inputs[0].shape
        axis = case.attrs["axis"] % (len(shape) + 1)
        return (*shape[:axis], len(case.inputs), *shape[axis:])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.stack([x.wide for x in case.inputs], case.attrs["axis"])


class Pack(ExpandDims):
    name = "pack"
    summary = "tensors of one shape, stacked along a new axis"
    aliases = ()
    inputs = (Operand("x", Like(), most=MOST_TENSORS),)

    def check(self, case: Case) -> None:
        require_one_shape(case)


class Unpack(Movement):
    name = "unpack"
    summary = "each slice of x along one axis, without that axis"
    outputs = (Output("part", most=MOST_TENSORS),)
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)
    attributes = {"axis": Axis(default=0)}

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        shape, (axis,) = case.inputs[0].shape, from_first([case.attrs["axis"]], case)
        return [shape[:axis] + shape[axis + 1 :]] * shape[axis]

    def check(self, case: Case) -> None:
        if (length := case.inputs[0].shape[case.attrs["axis"]]) > MOST_TENSORS:
            message = f"the axis has length {length}; unpack one of at most {MOST_TENSORS}"
            raise InvalidCase(message, "attrs", "axis")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        return [np.asarray(part) for part in np.moveaxis(case.inputs[0].wide, case.attrs["axis"], 0)]


def _some_unit_axes(sampler: Sampler) -> tuple[int, ...]:
    units = [axis for axis, length in enumerate(sampler.shape) if length == 1 and sampler.chance(0.6)]
    return tuple(axis - sampler.pick((0, len(sampler.shape))) for axis in sampler.shuffled(units))


class Squeeze(Movement):
    name = "squeeze"
    summary = "x without axes of length 1"
    types = EVERY_TYPE
    attributes = {"axes": Axes(default=(), takes="a list of axes of length 1; [] for all such", draw=_some_unit_axes)}

    def check(self, case: Case) -> None:
        for axis in case.attrs["axes"]:
            if (length := case.inputs[0].shape[axis]) != 1:
                raise InvalidCase(f"axis {axis} has length {length}; name only axes of length 1", "attrs", "axes")

    def output_shape(self, case: Case) -> Shape:
        shape = case.inputs[0].shape
        dropped = from_first(case.attrs["axes"], case) or range(len(shape))
        return tuple(length for axis, length in enumerate(shape) if length != 1 or axis not in dropped)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].wide.reshape(case.output.shape)


def require_one_shape(case: Case) -> None:
    first = case.inputs[0].shape
    for position, x in enumerate(case.inputs):
        if x.shape != first:
            message = f"shapes {list(first)} and {list(x.shape)} differ; give all inputs of {case.op} one shape"
            raise InvalidCase(message, "inputs", position, "shape")


OPERATORS = (Pack(), Unpack(), ExpandDims(), Squeeze())
