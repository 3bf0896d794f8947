"""Where in an output the errors may lie. A region is a mask, or None where the operator has no such place."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.arithmetic.tails import Leftover
from opconform.core.tensor import Array, Tensor
from opconform.judge.expected import Expected

Region = Callable[[Expected], Array | None]

_VECTOR_WIDTHS = (2, 4, 8, 16, 32, 64)


def _index(y: Tensor, axis: int) -> Array:
    """Give each element's index along the axis, ready to broadcast."""
    return np.arange(y.shape[axis]).reshape(
        [-1 if other == axis % len(y.shape) else 1 for other in range(len(y.shape))]
    )


def _in_padding(expected: Expected) -> Array | None:
    return None if expected.position else ops.operator(expected.case.op).touches_padding(expected.case)


def _at_edges(edges: tuple[tuple[str, int], ...], expected: Expected) -> Array | None:
    y = expected.tensor
    if not y.layout:
        return None
    mask = np.zeros((), bool)
    for name, position in edges:
        if name in y.layout:
            mask = mask | (_index(y, y.layout.index(name)) == position % y.extent(name))
    return mask


def _last_elements(width: int, expected: Expected) -> Array:
    return Leftover(width, expected.wide.size).mask(expected.wide.shape)


def _channel_index(y: Tensor) -> Array:
    return _index(y, y.layout.index("C") if y.layout else -1) if y.shape else np.zeros((), int)


def _last_channels(width: int, expected: Expected) -> Array:
    channel = _channel_index(expected.tensor)
    return channel >= channel.size - channel.size % width


def _channel(position: int, expected: Expected) -> Array:
    channel = _channel_index(expected.tensor)
    return np.asarray(channel == position % channel.size)


def _element(position: int, expected: Expected) -> Array:
    return np.asarray(np.arange(expected.wide.size) == position % expected.wide.size).reshape(expected.wide.shape)


def _later_batches(expected: Expected) -> Array | None:
    y = expected.tensor
    return _index(y, 0) > 0 if len(y.shape) > 1 else None


def _saturated(expected: Expected) -> Array | None:
    op = ops.operator(expected.case.op)
    if expected.tensor.is_float and op.activation(expected.case) == "none":
        return None
    low, high = op.output_range(expected.case, USUAL, expected.position)
    return np.asarray((expected.wide <= low) | (expected.wide >= high))


REGIONS: Mapping[str, Region] = {
    "at the border, where padding takes part": _in_padding,
    "at the border, in the last column": partial(_at_edges, (("W", -1),)),
    "at the border, in the last row": partial(_at_edges, (("H", -1),)),
    "at the border, in the first column": partial(_at_edges, (("W", 0),)),
    "at the border, in the first row": partial(_at_edges, (("H", 0),)),
    "at the border": partial(_at_edges, tuple((name, end) for name in "DHW" for end in (0, -1))),
    "in batches after the first": _later_batches,
    "at saturation": _saturated,
    "in the last element": partial(_element, -1),
    "in the first element": partial(_element, 0),
    "in the last channel": partial(_channel, -1),
    "in the first channel": partial(_channel, 0),
    **{f"in the tail: the last n mod {width} elements": partial(_last_elements, width) for width in _VECTOR_WIDTHS},
    **{f"in the tail: the last n mod {width} channels": partial(_last_channels, width) for width in _VECTOR_WIDTHS},
}


def regions_holding(wrong: Array, expected: Expected, names: Iterable[str]) -> dict[str, float]:
    """Find the regions that are not empty and hold every wrong element, each with its share of the output."""
    shares = {}
    for name in names:
        if (mask := REGIONS[name](expected)) is not None and not (wrong & ~mask).any() and mask.any():
            shares[name] = float(np.mean(mask))
    return shares
