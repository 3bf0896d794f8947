"""Passes that take elements away."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Ints, Tensor
from opconform.explain.shrink.order import Index, replaced
from opconform.ops.axes import from_first
from opconform.ops.weighted import Weighted
from opconform.ops.window import channels_last, in_layout, take_windows, windows_of

_AXIS_LISTS = ("axes", "perm", "shrink_axes")
_PER_AXIS_LISTS = ("begin", "end", "strides")


def one_accumulator(case: Case, wrong: Index | None) -> Iterator[Case]:
    """The wrong element's accumulator as the bias of one product of 0. A fault of the rescale needs no more."""
    op, y = ops.operator(case.op), case.output
    if not isinstance(op, Weighted) or not y.is_quantized or wrong is None:
        return
    x, weights = case.inputs[:2]
    acc = op.arrange(op.accumulators(case), case)[wrong]
    dtype = case.inputs[2].dtype if len(case.inputs) == 3 else "int64" if x.dtype == "int16" else "int32"
    if DTYPES[dtype].bounds[0] <= acc <= DTYPES[dtype].bounds[1]:
        channel = wrong[y.layout.index("C") if y.layout else -1]
        inputs = (
            _with_data(x, np.full((1,) * len(x.shape), x.zero_point, x.dtype)),
            _with_channels(_with_data(weights, np.ones((1,) * len(weights.shape), weights.dtype)), np.array([channel])),
            Tensor(dtype, (1,), np.array([acc], dtype)),
        )
        yield _without_geometry(replace(case, inputs=inputs))


def one_window(case: Case, wrong: Index | None) -> Iterator[Case]:
    """Just the values under the wrong element's window, with its padding made input."""
    x = case.inputs[0]
    if x.layout and wrong is not None:
        position = channels_last(np.arange(case.output.size).reshape(case.output.shape), x)
        batch, *where, _ = np.argwhere(position == np.ravel_multi_index(wrong, case.output.shape))[0]
        taps = take_windows(case)[0][batch, *where].reshape(1, *(w.kernel for w in windows_of(case)), x.channels)
        inputs = (_with_data(x, in_layout(taps, x).astype(x.dtype)), *case.inputs[1:])
        yield _without_geometry(replace(case, inputs=inputs))


def slices(case: Case, wrong: Index | None) -> Iterator[Case]:
    """Part of one axis, and the same part of any axes of other inputs that might belong to it.

    Trying each such set, and letting the operator refuse the wrong ones, spares knowing what its axes mean.
    """
    axes = [(i, axis) for i, x in enumerate(case.inputs) for axis, length in enumerate(x.shape) if length > 1]
    for i, axis in sorted(axes, key=lambda place: (place[0] > 0, -case.inputs[place[0]].shape[place[1]])):
        length = case.inputs[i].shape[axis]
        for kept, together in product(_parts(length, wrong), _axes_that_may_belong(case, i, axis)):
            yield from _take(case, together, kept, length)


def fewer_inputs(case: Case, wrong: Index | None) -> Iterator[Case]:
    if ops.operator(case.op).variadic and len(case.inputs) > 1:
        for i in reversed(range(len(case.inputs))):
            yield replace(case, inputs=case.inputs[:i] + case.inputs[i + 1 :])


def smaller_windows(case: Case, wrong: Index | None) -> Iterator[Case]:
    """A window and the input together, where neither can shrink alone."""
    x = case.inputs[0]
    for position, window in enumerate(windows_of(case) if x.layout else ()):
        name = "DHW"[position - len(x.spatial)]
        axis, size = (x.layout or "").index(name), x.spatial[position]
        for kernel in sorted({1, 2, 3, window.kernel // 2, window.kernel - 1} & set(range(1, window.kernel))):
            if "kernel" in case.attrs:
                smaller = case.with_attrs(kernel=replaced(case.attrs["kernel"], position, kernel))
            else:
                filter_axis = (case.inputs[1].layout or "").index(name)
                smaller = next(_take(case, {1: filter_axis}, np.arange(kernel), window.kernel))
            same_outputs = size - (window.kernel - kernel) * window.dilation
            for length in sorted({1, 2, kernel, same_outputs} & set(range(1, size))):
                yield from _take(smaller, {0: axis}, np.arange(length), size)


def fewer_axes(case: Case, wrong: Index | None) -> Iterator[Case]:
    """Without the bias, flattened, or without an axis of length 1."""
    op = ops.operator(case.op)
    if op.has_weights and len(case.inputs) == 3:
        yield replace(case, inputs=case.inputs[:2])
    if case.inputs[0].layout or op.variadic:
        return
    if not op.has_weights and "pads" not in case.attrs:
        spread = np.broadcast_arrays(*(x.values for x in case.inputs))
        yield replace(case, inputs=tuple(_with_data(x, v.ravel()) for x, v in zip(case.inputs, spread, strict=True)))
    for i, x in enumerate(case.inputs):
        for axis in (axis for axis, length in enumerate(x.shape) if length == 1 and len(x.shape) > 1):
            fewer = replace(case, inputs=replaced(case.inputs, i, _with_data(x, x.values.squeeze(axis))))
            pads = case.attrs.get("pads")
            yield fewer.with_attrs(pads=pads[:axis] + pads[axis + 1 :]) if pads else fewer


def renumbered_axes(case: Case, wrong: Index | None) -> Iterator[Case]:
    """Without an axis of length 1, where attributes name axes or have an entry for each."""
    rank = len(case.inputs[0].shape)
    if rank < 2 or not case.attrs.keys() & {"axis", *_AXIS_LISTS}:
        return
    for axis in (axis for axis in range(rank) if all(x.shape[axis] == 1 for x in case.inputs)):
        attrs = dict(case.attrs)
        for name, value in case.attrs.items():
            if name in _AXIS_LISTS:
                attrs[name] = tuple(a - (a > axis) for a in from_first(value, case) if a != axis)
            elif name in _PER_AXIS_LISTS:
                attrs[name] = value[:axis] + value[axis + 1 :]
            elif name == "axis" and value != -1:
                attrs[name] = value % rank - (value % rank > axis)
        yield replace(case, attrs=attrs, inputs=tuple(_with_data(x, x.values.squeeze(axis)) for x in case.inputs))


def _axes_that_may_belong(case: Case, i: int, axis: int) -> list[dict[int, int]]:
    """Sets of one axis by input, each with this axis of input `i`."""
    length = case.inputs[i].shape[axis]
    if ops.operator(case.op).variadic:  # there would be too many sets, and an axis means the same in every input
        return [{i: axis}, {j: axis for j, x in enumerate(case.inputs) if x.shape[axis] == length}]
    partners = [
        [axis] if j == i else [*(a for a, n in enumerate(x.shape) if n % length == 0), None]
        for j, x in enumerate(case.inputs)
    ]
    return [{j: a for j, a in enumerate(chosen) if a is not None} for chosen in product(*partners)]


def _parts(length: int, wrong: Index | None) -> Iterator[Ints]:
    """Indices to keep: the wrong element's, short runs at either end, and then all but ever fewer."""
    yield from (np.array([i]) for i in dict.fromkeys(wrong or ()) if i < length)
    counts = {1, 2, 3, 4, *(length - (length >> halvings) for halvings in range(1, length.bit_length()))}
    counts |= {
        count for width in (8, 16, 32) for count in (length % width, length % width + width, width + 1, length - width)
    }
    for count in sorted(count for count in counts if 0 < count < length):
        yield np.arange(count)
        yield np.arange(length - count, length)


def _take(case: Case, axes: Mapping[int, int], kept: Ints, length: int) -> Iterator[Case]:
    """An axis that is k times `length` long keeps k neighbours for each index."""
    inputs = list(case.inputs)
    for i, axis in axes.items():
        x = inputs[i]
        inputs[i] = _with_data(x, x.values.take(_stretched(kept, x.shape[axis] // length), axis))
    yield replace(case, inputs=tuple(inputs))
    channels = max(max(len(x.scales), len(x.zero_points)) for x in inputs)
    if channels > 1 and channels % length == 0:
        yield replace(case, inputs=tuple(_with_channels(x, _stretched(kept, channels // length)) for x in inputs))


def _stretched(kept: Ints, factor: int) -> Ints:
    return (kept[:, None] * factor + np.arange(factor)).ravel()


def _with_data(x: Tensor, values: Array) -> Tensor:
    return replace(x, data=np.ascontiguousarray(values), shape=values.shape or (1,))


def _with_channels(x: Tensor, kept: Ints) -> Tensor:
    """The per-channel quantization of these channels."""
    return replace(x, scale=_kept(x.scale, kept), zero_point=_kept(x.zero_point, kept))


def _kept(entries: Any, kept: Ints) -> Any:
    if not isinstance(entries, tuple):
        return entries
    return tuple(entries[i] for i in kept) if len(kept) > 1 else entries[kept[0]]


def _without_geometry(case: Case) -> Case:
    if not (rank := len(case.inputs[0].spatial)):
        return case
    return case.with_attrs(stride=(1,) * rank, dilation=(1,) * rank, padding="valid")
