"""A tensor's batch, depth, height, width and channels, whatever its layout, and even if the case is invalid."""

import math
from functools import lru_cache

from opconform.core.case import Case
from opconform.core.tensor import Shape, Tensor


def axes_by_layout(case: Case) -> list[Shape]:
    """Batch, depth, height, width and channels of each of the case's tensors."""
    return [_axes(t.layout, t.shape) for t in case.tensors]


def axes_of_matrices(case: Case) -> list[Shape]:
    """The same where each tensor is rows of channels, and the first input's rows are as long as the second's."""
    if len(case.inputs) < 2:
        return axes_by_layout(case)
    x, weights, *others = case.tensors
    length = _matrix_axes(weights)[-1]
    rows = (x.size // max(length, 1), 1, 1, 1, length)
    return [rows, *map(_matrix_axes, (weights, *others))]


def filter_count(case: Case) -> int:
    return _weight_axes(case)[0]


def filter_channels(case: Case) -> int:
    return _weight_axes(case)[-1]


def _weight_axes(case: Case) -> Shape:
    weights = case.inputs[1]
    return _matrix_axes(weights) if weights.layout is None else _axes(weights.layout, weights.shape)


def _matrix_axes(t: Tensor) -> Shape:
    return (math.prod(t.shape[:-1]), 1, 1, 1, math.prod(t.shape[-1:]))


@lru_cache(maxsize=4096)
def _axes(layout: str | None, shape: Shape) -> Shape:
    if layout is None or len(layout) != len(shape):
        return (math.prod(shape[:-3]), 1, *(1, 1, 1, *shape)[-3:])
    batch, channels = ("N", "C") if "N" in layout else ("O", "I") if "I" in layout else ("", "OCM")
    lengths = dict(zip(layout, shape, strict=True))
    return tuple(math.prod(lengths.get(axis, 1) for axis in axes) for axes in (batch, "D", "H", "W", channels))
