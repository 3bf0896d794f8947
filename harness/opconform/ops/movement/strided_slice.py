"""strided_slice: `x[begin:end:stride]` on each axis, as Python reads it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axes, PerAxis, from_first
from opconform.ops.base import REQUIRED
from opconform.ops.features import NUMBER, Features, Values
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.parameters import Int32
from opconform.ops.sampling import Sampler


def _indices(sampler: Sampler) -> tuple[int, ...]:
    """Draw one for each axis, from either end and a little past it."""
    return tuple(sampler.rng.integer(-length - 2, length + 1) for length in sampler.shape)


def _strides(sampler: Sampler) -> tuple[int, ...]:
    """Draw strides in the direction from `begin` to `end`."""
    axes = zip(sampler.shape, sampler.row["begin"], sampler.row["end"], strict=True)
    return tuple(sampler.pick((1, 1, 1, 2, 3, 7)) * (1 if range(n)[begin:end] else -1) for n, begin, end in axes)


_INDICES = PerAxis(tuple[Int32, ...], REQUIRED, "an index for each axis, from 0 or back from -1", draw=_indices)


class StridedSlice(Movement):
    name = "strided_slice"
    summary = "x[begin:end:stride] on each axis"
    types = EVERY_TYPE
    attributes = {
        "begin": replace(_INDICES, least=0),
        "end": _INDICES,
        "strides": PerAxis(
            Int32 | tuple[Int32, ...], 1, "a whole number other than 0, or one for each axis", draw=_strides
        ),
        "shrink_axes": Axes(default=(), takes="a list of the axes that are indexed by begin and dropped"),
    }
    ranks = (1, rules.MAX_RANK)

    def check(self, case: Case) -> None:
        if 0 in case.attrs["strides"]:
            raise InvalidCase("a stride is 0; use a positive one, or a negative one to go back", "attrs", "strides")
        if any(case.attrs["strides"][axis] < 0 for axis in case.attrs["shrink_axes"]):
            raise InvalidCase("an axis in shrink_axes has a negative stride; make it 1", "attrs", "strides")
        for axis, indices in enumerate(kept_indices(case)):
            if not indices:
                size = case.inputs[0].shape[axis]
                message = f"the slice keeps none of the {size} elements of axis {axis}; change begin, end or strides"
                raise InvalidCase(message, "attrs", "begin")

    def output_shape(self, case: Case) -> Shape:
        dropped = from_first(case.attrs["shrink_axes"], case)
        return tuple(len(indices) for axis, indices in enumerate(kept_indices(case)) if axis not in dropped)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].wide[np.ix_(*kept_indices(case))].reshape(case.output.shape)

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            return {"next_index": max(indices[-1] + indices.step for indices in kept_indices(case))}

        return [*super().features(), Features({"next_index": NUMBER}, of)]


def kept_indices(case: Case) -> list[range]:
    """The indices that each axis keeps."""
    dropped = from_first(case.attrs["shrink_axes"], case)
    axes = zip(case.inputs[0].shape, case.attrs["begin"], case.attrs["end"], case.attrs["strides"], strict=True)
    return [
        range(size)[slice(begin, begin + 1 or None) if axis in dropped else slice(begin, end, stride)]
        for axis, (size, begin, end, stride) in enumerate(axes)
    ]


OPERATORS = (StridedSlice(),)
