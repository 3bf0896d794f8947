"""A tensor's batch, depth, height, width and channels, whatever its layout, and even if the case is invalid."""

import math
from functools import lru_cache

from opconform.core.case import Case
from opconform.core.tensor import CONV_LAYOUTS, DEPTHWISE_LAYOUTS, Shape, Tensor

WEIGHTED = ("conv", "depthwise_conv", "fully_connected")


def named_axes_of(case: Case) -> list[Shape]:
    """Batch, depth, height, width and channels of the output and of each input."""
    if case.op != "fully_connected" or len(case.inputs) < 2:
        return [_axes(t.layout, t.shape) for t in (case.output, *case.inputs)]
    x, weights, *bias = case.inputs
    length = _matrix_axes(weights)[-1]
    rows = (x.size // max(length, 1), 1, 1, 1, length)
    return [_matrix_axes(case.output), rows, *map(_matrix_axes, (weights, *bias))]


def output_channels(case: Case) -> int:
    weights = case.inputs[1]
    batch, _, _, _, channels = _matrix_axes(weights) if weights.layout is None else _axes(weights.layout, weights.shape)
    return channels if case.op == "depthwise_conv" else batch


def _matrix_axes(t: Tensor) -> Shape:
    return (math.prod(t.shape[:-1]), 1, 1, 1, math.prod(t.shape[-1:]))


@lru_cache(maxsize=4096)
def _axes(layout: str | None, shape: Shape) -> Shape:
    if layout is None or len(layout) != len(shape):
        return (math.prod(shape[:-3]), 1, *(1, 1, 1, *shape)[-3:])
    batch, channels = (
        ("O", "I") if layout in CONV_LAYOUTS else ("", "OCM") if layout in DEPTHWISE_LAYOUTS else ("N", "C")
    )
    lengths = dict(zip(layout, shape, strict=True))
    return tuple(math.prod(lengths.get(axis, 1) for axis in axes) for axes in (batch, "D", "H", "W", channels))
