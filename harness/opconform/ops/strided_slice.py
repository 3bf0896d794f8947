"""strided_slice: `x[begin:end:stride]` on each axis, as Python reads it."""

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.axes import Axes, from_first, require_axes_exist, require_entry_per_axis
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.parameters import Int32

_INDICES = Parameter(tuple[Int32, ...], REQUIRED, "an index for each axis, from 0 or back from -1")


class StridedSlice(Operator):
    name = "strided_slice"
    summary = "x[begin:end:stride] on each axis"
    attributes = {
        "begin": _INDICES,
        "end": _INDICES,
        "strides": Parameter(Int32 | tuple[Int32, ...], 1, "a whole number other than 0, or one for each axis"),
        "shrink_axes": Parameter(Axes, (), "a list of the axes that are indexed by begin and dropped"),
    }
    only_moves = True

    def complete(self, case: Case) -> Case:
        if isinstance(stride := case.attrs["strides"], int):
            case = case.with_attrs(strides=(stride,) * len(case.inputs[0].shape))
        return super().complete(case)

    def check(self, case: Case) -> None:
        rules.require_type(case, rules.ANY_TYPE)
        rules.require_rank(case, 1, rules.MAX_RANK)
        rules.require_same_quantization(case)
        for name in ("begin", "end", "strides"):
            require_entry_per_axis(case, name)
        require_axes_exist(case, "shrink_axes")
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


def kept_indices(case: Case) -> list[range]:
    """The indices that each axis keeps."""
    dropped = from_first(case.attrs["shrink_axes"], case)
    axes = zip(case.inputs[0].shape, case.attrs["begin"], case.attrs["end"], case.attrs["strides"], strict=True)
    return [
        range(size)[slice(begin, begin + 1 or None) if axis in dropped else slice(begin, end, stride)]
        for axis, (size, begin, end, stride) in enumerate(axes)
    ]


OPERATORS = (StridedSlice(),)
