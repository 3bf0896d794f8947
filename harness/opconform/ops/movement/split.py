"""split and split_v: a tensor cut into parts along an axis."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Annotated

import numpy as np
from pydantic import Field

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis, with_length
from opconform.ops.features import FLAG, Features, Values
from opconform.ops.movement import EVERY_TYPE, MOST_TENSORS, Movement
from opconform.ops.parameters import REQUIRED, Int32, Parameter
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Output


def _divisor_of_axis(sampler: Sampler) -> int:
    axis, shape = sampler.row["axis"], sampler.shape
    return min(sampler.divisor(shape[axis]), MOST_TENSORS) if -len(shape) <= axis < len(shape) else 1


def _sizes_along_axis(sampler: Sampler) -> tuple[int, ...]:
    """Cut the axis at a few places, and now and then leave one length to be inferred."""
    axis, shape = sampler.row["axis"], sampler.shape
    length = shape[axis] if -len(shape) <= axis < len(shape) else 1
    ends = sorted({0, length, *(sampler.rng.integer(0, length) for _ in range(sampler.pick((1, 2, 3, 12))))})
    inferred = sampler.rng.integer(0, 2 * len(ends))
    return tuple(-1 if part == inferred else end - start for part, (start, end) in enumerate(pairwise(ends)))


class Split(Movement):
    name = "split"
    summary = "x cut into equal parts along one axis"
    outputs = (Output("part", most=MOST_TENSORS),)
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)
    attributes = {
        "axis": Axis(default=-1),
        "num_splits": Parameter(
            Annotated[int, Field(ge=1, le=MOST_TENSORS)], 2, f"1 to {MOST_TENSORS} parts", draw=_divisor_of_axis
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


class SplitV(Movement):
    name = "split_v"
    summary = "x cut into parts of stated lengths along one axis"
    outputs = Split.outputs
    types = EVERY_TYPE
    ranks = Split.ranks
    attributes = {
        "axis": Axis(default=-1),
        "sizes": Parameter(
            Annotated[tuple[Int32, ...], Field(min_length=1, max_length=MOST_TENSORS)],
            REQUIRED,
            f"the lengths of 1 to {MOST_TENSORS} parts, of which one may be -1 for the rest",
            draw=_sizes_along_axis,
        ),
    }

    def check(self, case: Case) -> None:
        length, lengths = case.inputs[0].shape[case.attrs["axis"]], _part_lengths(case)
        if case.attrs["sizes"].count(-1) > 1 or min(lengths) < 1 or sum(lengths) != length:
            message = f"sizes do not cut an axis of length {length}; give lengths from 1 with that sum, or one -1"
            raise InvalidCase(message, "attrs", "sizes")

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        return [with_length(case.inputs[0].shape, case.attrs["axis"], length) for length in _part_lengths(case)]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        return np.split(case.inputs[0].wide, list(accumulate(_part_lengths(case)))[:-1], case.attrs["axis"])

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            return {"only_part_inferred": case.attrs["sizes"] == (-1,)}

        return [*super().features(), Features({"only_part_inferred": FLAG}, of)]

    def refit(self, case: Case) -> Case:
        """Let the last part take what is left of the axis."""
        sizes, shape, axis = case.attrs["sizes"], case.inputs[0].shape, case.attrs["axis"]
        if -1 in sizes or not -len(shape) <= axis < len(shape):
            return case
        return case.with_attrs(sizes=(*sizes[:-1], shape[axis] - sum(sizes[:-1])))


def _part_lengths(case: Case) -> list[int]:
    sizes = case.attrs["sizes"]
    rest = case.inputs[0].shape[case.attrs["axis"]] - sum(size for size in sizes if size != -1)
    return [rest if size == -1 else size for size in sizes]


OPERATORS = (Split(), SplitV())
