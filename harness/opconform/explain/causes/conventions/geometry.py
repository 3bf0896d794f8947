"""Misreadings of windows and layouts."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_FIRST, CHANNELS_LAST, CONV_LAYOUTS
from opconform.explain.causes.conventions.edits import with_input, with_weights, with_windows
from opconform.ops.conv import depthwise_filter
from opconform.ops.window import windows_of


def ignored(field: str, case: Case) -> Iterator[Case]:
    if max(case.attrs.get(field, (1,))) > 1:
        yield case.with_attrs(**{field: (1,) * len(case.attrs[field])})
        yield with_windows(case, [replace(w, **{field: 1}) for w in windows_of(case)])  # type: ignore[arg-type]


def axes_swapped(field: str, case: Case) -> Iterator[Case]:
    if field in case.attrs and len(windows := windows_of(case)) > 1:
        *outer, rows, columns = windows
        swapped = [
            *outer,
            replace(rows, **{field: getattr(columns, field)}),
            replace(columns, **{field: getattr(rows, field)}),
        ]
        yield case.with_attrs(**{field: tuple(getattr(w, field) for w in swapped)})
        yield with_windows(case, swapped)


def other_feature_layout(case: Case) -> Iterator[Case]:
    """The same memory, read and written with the channels at the other end."""
    x = case.inputs[0]
    if x.layout:
        other = CHANNELS_FIRST[len(x.shape)] if x.layout.endswith("C") else CHANNELS_LAST[len(x.shape)]
        shape = tuple(map(x.extent, other))
        edited = with_input(case, 0, layout=other, shape=shape, data=x.values.reshape(shape))
        yield replace(edited, outputs=(replace(case.output, layout=other),))


def other_filter_layout(layout: str, case: Case) -> Iterator[Case]:
    """The same memory, read in another layout."""
    op = "conv" if layout in CONV_LAYOUTS else "depthwise_conv"
    if case.op == op and (weights := case.inputs[1]).layout != layout:
        extents = {axis: weights.extent(axis) for axis in "OHWI"}
        if case.op == "depthwise_conv":
            extents |= {"C": depthwise_filter(case).depth, "M": depthwise_filter(case).multiplier}
        yield with_weights(case, weights.values.reshape([extents[axis] for axis in layout]), layout)


def filter_flipped(case: Case) -> Iterator[Case]:
    if len(case.inputs) > 1 and (layout := case.inputs[1].layout):
        yield with_weights(case, np.flip(case.inputs[1].values, (layout.index("H"), layout.index("W"))), layout)


def filter_transposed(case: Case) -> Iterator[Case]:
    """The same memory, with the filter's rows and columns, or the weights' `out` and `in`, in the other order."""
    if ops.operator(case.op).has_weights:
        weights = case.inputs[1]
        first, second = (weights.layout.index("H"), weights.layout.index("W")) if weights.layout else (0, 1)
        swapped = weights.values.swapaxes(first, second)
        yield with_weights(case, weights.values.reshape(swapped.shape).swapaxes(first, second), weights.layout)
        yield with_weights(case, swapped.reshape(weights.shape), weights.layout)


def channel_order(case: Case) -> Iterator[Case]:
    if case.op == "depthwise_conv" and (weights := depthwise_filter(case)).multiplier > 1:
        x, stored = case.inputs[0], weights.values("1HWO")
        # Output channel o reads input channel o % C: as many copies of the input, with a multiplier of 1.
        copies = np.concatenate([x.values] * weights.multiplier, axis=(x.layout or "").index("C"))
        yield with_input(with_weights(case, stored, "1HWO"), 0, data=copies, shape=copies.shape)
        # Only the filter is read in that order.
        split = stored.reshape(weights.height, weights.width, weights.multiplier, weights.depth)
        yield with_weights(case, split.swapaxes(2, 3), "HWCM")
