"""slice, dynamic_update_slice and reverse: reading a box of a tensor, writing one, and turning axes round."""

from collections.abc import Mapping, Sequence

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.attributes import Axes, PerAxis, from_first
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.parameters import Count, Int32, Parameter, Row, dimensions
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Operand, Quantized


def _begin(sampler: Sampler) -> tuple[int, ...]:
    return tuple(sampler.pick((0, sampler.rng.integer(0, length - 1))) for length in sampler.shape)


def _sizes(sampler: Sampler) -> tuple[int, ...]:
    left = (length - begin for length, begin in zip(sampler.shape, sampler.row["begin"], strict=True))
    return tuple(sampler.pick((-1, length, sampler.rng.integer(1, length))) for length in left)


class Slice(Movement):
    name = "slice"
    summary = "x[begin:begin + size] on each axis"
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)
    attributes = {
        "begin": PerAxis(Count | tuple[Count, ...], 0, "an index from 0, or one for each axis", least=0, draw=_begin),
        "sizes": PerAxis(
            Int32 | tuple[Int32, ...], -1, "a length from 1 or -1 for the rest, or one for each axis", draw=_sizes
        ),
    }

    def check(self, case: Case) -> None:
        for axis, (part, length) in enumerate(zip(box(case), case.inputs[0].shape, strict=True)):
            if not part.start < part.stop <= length:
                message = f"{part.start}:{part.stop} is no part of 0:{length} on axis {axis}; change begin or sizes"
                raise InvalidCase(message, "attrs", "sizes")

    def output_shape(self, case: Case) -> Shape:
        return tuple(part.stop - part.start for part in box(case))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].wide[box(case)]


def box(case: Case) -> tuple[slice, ...]:
    """The part of each axis that a `slice` keeps."""
    axes = zip(case.attrs["begin"], case.attrs["sizes"], case.inputs[0].shape, strict=True)
    return tuple(slice(begin, length if size == -1 else begin + size) for begin, size, length in axes)


def _smaller_shape(sampler: Sampler) -> Shape:
    return tuple(sampler.pick((length, sampler.rng.integer(1, length))) for length in sampler.shape)


def _last_starts(case: Case) -> Array:
    x, update, _ = case.inputs
    return np.asarray(np.subtract(x.shape, update.shape))


def _starts_around_the_axes(case: Case) -> Array:
    """Fold drawn starts into the range that needs no clamp, and one beyond each end. The type's own ends stay."""
    start = case.inputs[2]
    return np.where(np.isin(start.wide, start.bounds), start.wide, start.wide % (_last_starts(case) + 3) - 1)


class DynamicUpdateSlice(Movement):
    name = "dynamic_update_slice"
    summary = "x with a box replaced by the update, from a start that is clamped so that the box fits"
    inputs = (
        Operand("x"),
        Operand("update", Like("x")),
        Operand("start", Quantized.NEVER, ("int32", "int64"), redraw=_starts_around_the_axes),
    )
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)

    def check(self, case: Case) -> None:
        x, update, start = case.inputs
        if len(update.shape) != len(x.shape) or (_last_starts(case) < 0).any():
            message = f"shape {list(update.shape)} does not fit into {list(x.shape)}; give it as many axes, none longer"
            raise InvalidCase(message, "inputs", 1, "shape")
        if start.shape != (len(x.shape),):
            raise InvalidCase(f"start has an index for each axis; give it shape [{len(x.shape)}]", "inputs", 2, "shape")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, update, start = case.inputs
        starts, y = np.clip(start.wide, 0, _last_starts(case)), x.wide
        y[tuple(map(slice, starts, starts + update.shape))] = update.wide
        return y

    def operand_axes(self) -> Mapping[str, Parameter]:
        usual = {name: each for name, each in super().operand_axes().items() if name != "start_shape"}
        return {**usual, "update_shape": dimensions(None, draw=_smaller_shape)}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        return super().matrix_inputs(x, {**row, "start_shape": (len(x.shape),)})


def _distinct_axes(sampler: Sampler) -> tuple[int, ...]:
    axes = sampler.shuffled(range(len(sampler.shape)))[: sampler.pick((1, 1, 2, 3))]
    return tuple(axis - sampler.pick((0, len(sampler.shape))) for axis in axes)


class Reverse(Movement):
    name = "reverse"
    summary = "x with some axes read backwards"
    aliases = ("reverse_v2",)
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)
    attributes = {"axes": Axes(draw=_distinct_axes)}

    def check(self, case: Case) -> None:
        axes = from_first(case.attrs["axes"], case)
        if not axes or len(set(axes)) < len(axes):
            raise InvalidCase(
                f"axes is {list(case.attrs['axes'])}; name at least one axis, none twice", "attrs", "axes"
            )

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.flip(case.inputs[0].wide, case.attrs["axes"])


OPERATORS = (Slice(), DynamicUpdateSlice(), Reverse())
