"""Passes that take elements away."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Ints, Tensor
from opconform.ops.reads import Element

_MOST_PARTNERS = 5  # inputs whose axes are tried in every combination; among more, an axis keeps its number


def isolated(case: Case, wrong: Element | None) -> Iterator[Case]:
    return ops.operator(case.op).isolated(case, wrong) if wrong else iter(())


def simpler(case: Case, wrong: Element | None) -> Iterator[Case]:
    return ops.operator(case.op).simpler(case)


def fewer_inputs(case: Case, wrong: Element | None) -> Iterator[Case]:
    """Leave out an optional input, or one of a variadic input's tensors."""
    op, operands = ops.operator(case.op), case.operands
    for place in reversed(range(len(operands))):
        if op.inputs[-1].most > 1 and len(op.inputs) <= min(place + 1, len(operands) - 1):
            yield case.with_operands(operands[:place] + operands[place + 1 :])
        elif operands[place] and op.inputs[place].optional:
            yield case.with_operands([*operands[:place], None, *operands[place + 1 :]])


def slices(case: Case, wrong: Element | None) -> Iterator[Case]:
    """Keep a part of one axis, and the same part of any axes of other inputs that might belong to it.

    Trying each such set, and letting the operator refuse the wrong ones, spares knowing what its axes mean.
    """
    axes = [(i, axis) for i, x in enumerate(case.inputs) for axis, length in enumerate(x.shape) if length > 1]
    for i, axis in sorted(axes, key=lambda place: (place[0] > 0, -case.inputs[place[0]].shape[place[1]])):
        length = case.inputs[i].shape[axis]
        for kept, together in product(_parts(length, wrong), axes_that_may_belong(case, i, axis)):
            yield from taken(case, together, kept, length)


def fewer_axes(case: Case, wrong: Element | None) -> Iterator[Case]:
    """Drop an axis of length 1: from one input, or from all that have it. Attributes that name axes follow."""
    declared, first = ops.operator(case.op).attributes, case.inputs[0]
    for i, x in enumerate(case.inputs):
        for axis in _unit_axes(x):
            attrs = {name: declared[name].without_axis(value, axis, len(x.shape)) for name, value in case.attrs.items()}
            fewer = case if i else replace(case, attrs=attrs)
            yield fewer.with_input(i, _squeezed(x, axis))
            if not i and len(case.inputs) > 1:
                alike = (len(each.shape) == len(first.shape) and axis in _unit_axes(each) for each in case.inputs)
                pairs = zip(case.inputs, alike, strict=True)
                yield replace(fewer, inputs=tuple(_squeezed(each, axis) if has else each for each, has in pairs))


def _unit_axes(x: Tensor) -> list[int]:
    """List the axes of length 1 that can go: a layout or a quantized axis fixes them all, and one must stay."""
    if x.layout or x.quantized_axis is not None or len(x.shape) < 2:
        return []
    return [axis for axis, length in enumerate(x.shape) if length == 1]


def _squeezed(x: Tensor, axis: int) -> Tensor:
    return x.with_values(x.values.squeeze(axis))


def axes_that_may_belong(case: Case, i: int, axis: int) -> list[dict[int, int]]:
    """List sets of one axis by input, each with this axis of input `i`."""
    length = case.inputs[i].shape[axis]
    if len(case.inputs) > _MOST_PARTNERS or ops.operator(case.op).inputs[-1].most > 1:
        return [{i: axis}, {j: axis for j, x in enumerate(case.inputs) if x.shape[axis : axis + 1] == (length,)}]
    partners = [
        [axis] if j == i else [*(a for a, n in enumerate(x.shape) if n % length == 0), None]
        for j, x in enumerate(case.inputs)
    ]
    return [{j: a for j, a in enumerate(chosen) if a is not None} for chosen in product(*partners)]


def _parts(length: int, wrong: Element | None) -> Iterator[Ints]:
    """Propose indices to keep: the wrong element's, short runs at either end, and then all but ever fewer."""
    yield from (np.array([i]) for i in dict.fromkeys(wrong.at if wrong else ()) if i < length)
    counts = {1, 2, 3, 4, *(length - (length >> halvings) for halvings in range(1, length.bit_length()))}
    counts |= {
        count for width in (8, 16, 32) for count in (length % width, length % width + width, width + 1, length - width)
    }
    for count in sorted(count for count in counts if 0 < count < length):
        yield np.arange(count)
        yield np.arange(length - count, length)


def taken(case: Case, axes: Mapping[int, int], kept: Ints, length: int) -> Iterator[Case]:
    """Cut these axes, then also the scales by channel. One of k times `length` keeps k neighbours for each index."""
    inputs = list(case.inputs)
    for i, axis in axes.items():
        x, indices = inputs[i], _stretched(kept, inputs[i].shape[axis] // length)
        inputs[i] = x.with_values(x.values.take(indices, axis))
        if x.quantized_axis == axis and not x.block_size:
            inputs[i] = inputs[i].with_quantization(x.quantization.take(indices.tolist()))
    yield replace(case, inputs=tuple(inputs))
    by_channel = [x for x in inputs if x.quantized_axis is None]
    channels = max((max(len(x.scales), len(x.zero_points)) for x in by_channel), default=1)
    if channels > 1 and channels % length == 0:
        entries = _stretched(kept, channels // length).tolist()
        cut = (x.with_quantization(x.quantization.take(entries)) if x in by_channel else x for x in inputs)
        yield replace(case, inputs=tuple(cut))


def _stretched(kept: Ints, factor: int) -> Ints:
    return (kept[:, None] * factor + np.arange(factor)).ravel()
