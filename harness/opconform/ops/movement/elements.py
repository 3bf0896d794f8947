"""gather_elements and scatter_nd: single elements picked along an axis, and slices put in place."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case, replaced
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axis
from opconform.ops.features import ODD_FLAG, Features, Values
from opconform.ops.movement import Movement
from opconform.ops.parameters import Parameter, Row, count
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Operand, Quantized

_TYPES = ("float32", "int32", "int64")


def _along_axis(case: Case) -> tuple[int, int]:
    return 0, case.inputs[0].shape[case.attrs["axis"]] - 1


class GatherElements(Movement):
    name = "gather_elements"
    summary = "for each index, the element of x at its place, but with that index on one axis"
    aliases = ("gatherelements",)
    inputs = (Operand("x"), Operand("indices", Quantized.NEVER, ("int64", "int32"), _along_axis))
    types = _TYPES
    ranks = (1, rules.MAX_RANK)
    attributes = {"axis": Axis(default=0)}
    axes = {"picks": count(3, Sampler.length)}

    def check(self, case: Case) -> None:
        x, indices = case.inputs
        rules.require_rank(case, len(x.shape), len(x.shape), position=1)
        axis = case.attrs["axis"] % len(x.shape)
        if any(m > n for m, n in zip(replaced(indices.shape, axis, 1), x.shape, strict=True)):
            raise InvalidCase("the indices may be longer than x only on the axis", "inputs", 1, "shape")

    def output_shape(self, case: Case) -> Shape:
        return case.inputs[1].shape

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, indices = case.inputs
        places = replaced(np.indices(indices.shape, sparse=True), case.attrs["axis"] % len(x.shape), indices.wide)
        return np.asarray(x.wide[places])

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            x, indices = (replaced(each.shape, case.attrs["axis"] % len(each.shape), 1) for each in case.inputs)
            return {"takes_a_part": x != indices}

        return [*super().features(), Features({"takes_a_part": ODD_FLAG}, of)]

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {"indices_dtype": super().operand_axes()["indices_dtype"]}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        shape = replaced(x.shape, row["axis"] % len(x.shape), row["picks"]) if x.shape else ()
        return x, Tensor(row["indices_dtype"], shape)


def _indexed_lengths(case: Case) -> Shape:
    return case.inputs[0].shape[: case.inputs[1].shape[-1]]


def _distinct_places(case: Case) -> Array:
    """Keep the order of the drawn indices, and spread them evenly over all places."""
    lengths, indices = _indexed_lengths(case), case.inputs[1]
    ranks = indices.values[..., 0].ravel().argsort(kind="stable").argsort(kind="stable")
    places = ranks * (math.prod(lengths) - 1) // max(len(ranks) - 1, 1)
    return np.stack(np.unravel_index(places, lengths), axis=-1).reshape(indices.shape)


class ScatterNd(Movement):
    name = "scatter_nd"
    summary = "x with the slices that the rows of indices name replaced by the updates"
    aliases = ("scatternd",)
    inputs = (
        Operand("x"),
        Operand(
            "indices",
            Quantized.NEVER,
            ("int64",),
            lambda case: (0, max(_indexed_lengths(case)) - 1),
            redraw=_distinct_places,
        ),
        Operand("updates", Like()),
    )
    types = _TYPES
    ranks = (1, rules.MAX_RANK)
    axes = {
        "slices": count(2, Sampler.length),
        "index_depth": count(1, lambda s: s.rng.integer(1, max(len(s.shape), 1))),
    }

    def check(self, case: Case) -> None:
        x, indices, updates = case.inputs
        if not indices.shape or indices.shape[-1] > len(x.shape):
            message = f"the last axis of the indices runs over axes of x; give it a length from 1 to {len(x.shape)}"
            raise InvalidCase(message, "inputs", 1, "shape")
        if updates.shape != (wanted := indices.shape[:-1] + x.shape[indices.shape[-1] :]):
            raise InvalidCase(f"updates has shape {list(updates.shape)}; give it {list(wanted)}", "inputs", 2, "shape")
        count, lengths = math.prod(indices.shape[:-1]), _indexed_lengths(case)
        rows = None if indices.data is None else indices.values.reshape(count, -1)
        if count > math.prod(lengths) or (
            rows is not None and ((rows >= lengths).any() or len(np.unique(rows, axis=0)) < count)
        ):
            raise InvalidCase(f"the indices must name different places within {list(lengths)}", "inputs", 1, "data")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, indices, updates = case.inputs
        result = x.wide.copy()
        result[tuple(np.moveaxis(indices.wide, -1, 0))] = updates.wide
        return result

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        slices, depth = row["slices"], row["index_depth"]
        return x, Tensor("int64", (slices, depth)), replace(x, shape=(slices, *x.shape[depth:]))


OPERATORS = (GatherElements(), ScatterNd())
