"""tile, broadcast_to and fill: operators that repeat their input."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import PerAxis, with_length
from opconform.ops.elementwise import collapse
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.parameters import REQUIRED, Count, Dimensions, Parameter, Positive, Row
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Operand


def _multiples(sampler: Sampler) -> Shape:
    return tuple(sampler.pick((1, 1, 2, 3, 5)) for _ in sampler.shape)


class Tile(Movement):
    name = "tile"
    summary = "x repeated whole along each axis"
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)
    attributes = {
        "multiples": PerAxis(Positive | Dimensions, REQUIRED, "a count from 1, or one for each axis", draw=_multiples)
    }

    def output_shape(self, case: Case) -> Shape:
        return tuple(n * times for n, times in zip(case.inputs[0].shape, case.attrs["multiples"], strict=True))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.tile(case.inputs[0].wide, case.attrs["multiples"])


class Spread(Movement):
    """The output states its own shape, which is a matrix's `shape`."""

    types = EVERY_TYPE

    def output_shape(self, case: Case) -> Shape:
        return case.output.shape

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.broadcast_to(case.inputs[0].wide, case.output.shape).copy()

    def matrix_output(self, row: Row) -> Mapping[str, Any]:
        return {"shape": row["shape"] or ()}

    def simpler(self, case: Case) -> Iterator[Case]:
        """Propose shorter axes of the output, which cutting the input cannot reach."""
        y = case.output
        for axis, length in enumerate(y.shape):
            for shorter in sorted({1, 2, length // 2, length - 1} & set(range(1, length))):
                yield case.with_output(replace(y, shape=with_length(y.shape, axis, shorter), data=None))


class BroadcastTo(Spread):
    name = "broadcast_to"
    summary = "x broadcast to the output's shape"
    axes = {
        "x_broadcast": Parameter(
            tuple[int, ...], (), "a list of the axes of shape along which x has length 1", draw=Sampler.some_axes
        ),
        "new_axes": Parameter(Count, 0, "how many leading axes of shape x lacks, from 0"),
    }

    def check(self, case: Case) -> None:
        x, y = case.inputs[0].shape, case.output.shape
        if len(x) > len(y) or any(m not in (1, n) for m, n in zip(x[::-1], y[::-1], strict=False)):
            message = f"shape {list(x)} does not broadcast to {list(y)}; from the end, its lengths must be equal or 1"
            raise InvalidCase(message, "output", "shape")

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        return [replace(x, shape=collapse(x.shape, row["x_broadcast"])[row["new_axes"] :])]


class Fill(Spread):
    name = "fill"
    summary = "one value in each element of the output's shape"
    inputs = (Operand("value"),)
    ranks = (0, 0)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        return [replace(x, shape=())]


OPERATORS = (Tile(), BroadcastTo(), Fill())
