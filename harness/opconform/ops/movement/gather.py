"""gather: the slices of a tensor that a tensor of indices names."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis
from opconform.ops.features import ODD_NUMBER, Features, Values
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.parameters import Count, Parameter, Row, dimensions, flag
from opconform.ops.reads import Element, Place, Reads
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Operand, Quantized


def _axis(case: Case) -> int:
    return int(case.attrs["axis"]) % len(case.inputs[0].shape)


def _index_range(case: Case) -> tuple[int, int]:
    return 0, case.inputs[0].shape[_axis(case)] - 1


def few_indices(sampler: Sampler) -> Shape:
    return tuple(sampler.length() for _ in range(sampler.pick((0, 1, 1, 1, 2, 3))))


class Gather(Movement):
    name = "gather"
    summary = "the slices of x at the indices, along one axis"
    inputs = (Operand("x"), Operand("indices", Quantized.NEVER, ("int32", "int64"), values=_index_range))
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)
    attributes = {
        "axis": Axis(default=0),
        "batch_dims": Parameter(Count, 0, "how many leading axes x and the indices share, from 0", least=0),
    }

    def check(self, case: Case) -> None:
        (x, indices), batch_dims = case.inputs, case.attrs["batch_dims"]
        if batch_dims > _axis(case):
            raise InvalidCase(f"batch_dims is at most the axis, {_axis(case)} here", "attrs", "batch_dims")
        if indices.shape[:batch_dims] != x.shape[:batch_dims]:
            message = f"with batch_dims {batch_dims}, the shape of the indices starts with {list(x.shape[:batch_dims])}"
            raise InvalidCase(message, "inputs", 1, "shape")

    def output_shape(self, case: Case) -> Shape:
        (x, indices), axis = case.inputs, _axis(case)
        return (*x.shape[:axis], *indices.shape[case.attrs["batch_dims"] :], *x.shape[axis + 1 :])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        (x, indices), axis = case.inputs, _axis(case)
        batches = math.prod(x.shape[: case.attrs["batch_dims"]])
        slices = x.wide.reshape(batches, -1, x.shape[axis], math.prod(x.shape[axis + 1 :]))
        return np.take_along_axis(slices, indices.wide.reshape(batches, 1, -1, 1), axis=2).reshape(case.output.shape)

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        indices, axis, batch_dims = case.inputs[1], _axis(case), case.attrs["batch_dims"]
        at = element.at[:batch_dims] + element.at[axis : axis + len(indices.shape) - batch_dims]
        index = (f"indices{list(at)}", str(indices.values[at]))
        return Reads(lines=[index, *super().reads(case, element, place, arithmetic).lines])

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            return {"outer_size": math.prod(case.inputs[0].shape[: _axis(case)])}

        return [*super().features(), Features({"outer_size": ODD_NUMBER}, of)]

    def simpler(self, case: Case) -> Iterator[Case]:
        """Propose the indices on one axis."""
        indices = case.inputs[1]
        shape = (*indices.shape[: case.attrs["batch_dims"]], -1)
        yield case.with_input(1, indices.with_values(indices.values.reshape(shape)))

    def operand_axes(self) -> Mapping[str, Parameter]:
        own = {"indices_shape": dimensions((3,), draw=few_indices), "constant_indices": flag(False)}
        return {**super().operand_axes(), **own}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        """The batch axes come before `indices_shape`."""
        shape = x.shape[: row["batch_dims"]] + row["indices_shape"]
        return x, Tensor(row["indices_dtype"], shape, constant=row["constant_indices"])


OPERATORS = (Gather(),)
