"""The filters of convolutions, plain and transposed, whatever their number of spatial axes.

An operator names its layouts as they are for two spatial axes, the usual one first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor, for_rank, rearrange
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.parameters import Row, either
from opconform.ops.weighted.misreadings import with_filter
from opconform.ops.window import geometry, require_layout_fits


def with_layout(case: Case, layouts: Sequence[str], ranks: Sequence[int] = (3, 4, 5)) -> Case:
    """Give a filter that states no layout the usual one."""
    weights, rank = case.inputs[1], len(case.inputs[0].shape)
    usual = for_rank(layouts[0], rank) if rank in ranks else layouts[0]
    return case if weights.layout else case.with_input(1, replace(weights, layout=usual))


def check_layouts(case: Case, layouts: Sequence[str]) -> None:
    rank = len(case.inputs[0].shape)
    rules.require_rank(case, rank, rank, position=1)
    geometry.check_layout(case)
    fitting = tuple(for_rank(each, rank) for each in layouts)
    if (layout := case.inputs[1].layout) not in fitting:
        raise InvalidCase(f"the filter of {case.op} is {either(fitting)}, not {layout}", "inputs", 1, "layout")


def layout_of_row(x: Tensor, row: Row) -> str:
    require_layout_fits(x)
    return for_rank(row["filter_layout"], len(x.shape))


def shape_of_row(row: Row, layout: str, **channels: int) -> Shape:
    """The shape of a row's filter, with these lengths for the axes that are not spatial."""
    axes = [axis for axis in "DHW" if axis in layout]
    kernel = (row["kernel"],) * len(axes) if isinstance(row["kernel"], int) else row["kernel"]
    if len(kernel) != len(axes):
        raise InvalidCase(f"kernel has {len(kernel)} entries; the input has {len(axes)} spatial axes")
    extents = {"1": 1, **dict(zip(axes, kernel, strict=True)), **channels}
    return tuple(extents[axis] for axis in layout)


def in_layout(weights: Tensor, layout: str) -> Array:
    """View the stored values in another layout with the axes O and I."""
    return rearrange(weights.values, weights.layout, for_rank(layout, len(weights.shape)))


def as_columns(weights: Tensor) -> Array:
    """`[tap and input channel, output channel]`."""
    return in_layout(weights, "HWIO").reshape(-1, weights.extent("O"))


def flipped(case: Case) -> Iterator[Case]:
    layout = case.inputs[1].layout or ""
    axes = tuple(position for position, axis in enumerate(layout) if axis in "DHW")
    yield with_filter(case, np.flip(case.inputs[1].values, axes), layout)
