"""Kernels that read the wrong elements, pad with the wrong value, or give their output the wrong shape."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.fixed_point import shift_half_away
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.resampling import Grid
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints, rearrange
from opconform.judge.deviations.faults import NARROW, Prediction, kernel
from opconform.ops.movement.resize import grids
from opconform.ops.window.geometry import channels_last, in_layout, windows_of

_UNIT = 2**10  # of a fixed-point position


@kernel("pad", "avg_pool", "max_pool", "conv", "depthwise_conv")
def padded_with_stored_zero(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The padding holds the stored value 0, and not the zero point."""
    x, mode = case.inputs[0], "mode" if "mode" in case.attrs else "pad_mode"
    stored_zero = float(-x.zero_points[0] * x.scales[0])
    yield Prediction.of(case.with_attrs(**{mode: "constant", "value": stored_zero}), arithmetic)


@kernel("avg_pool", "max_pool", "l2_pool")
def negative_same_padding(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Half of the inputs that the windows leave over are skipped at the start of their axis."""
    x, windows = case.inputs[0], windows_of(case)
    skipped = [max(-window.overhang(size), 0) // 2 for window, size in zip(windows, x.spatial, strict=True)]
    rest = in_layout(channels_last(x.values, x)[:, *(slice(count, None) for count in skipped)], x)
    moved = replace(case, inputs=(replace(x, shape=rest.shape, data=rest),))
    yield Prediction.of(moved.with_attrs(padding=tuple(window.padding for window in windows)), arithmetic)


@kernel("avg_pool", "max_pool")
def one_column_for_each_vector_step(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Only every 15th column is written, or every 14th under a kernel of 3."""
    step = 17 - windows_of(case)[-1].kernel
    yield Prediction(case, ops.wide_reference(case, arithmetic), np.arange(case.output.shape[-1]) % step > 0)


@kernel("avg_pool", "max_pool", "l2_pool")
def unset_past_the_input(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A window that starts beyond the input's end gathers pointers that were never set."""
    x = case.inputs[0]
    beyond = [window.positions(size)[:, 0] > size for window, size in zip(windows_of(case), x.spatial, strict=True)]
    unset = np.any(np.meshgrid(*beyond, indexing="ij"), axis=0)[None, ..., None]
    yield Prediction(case, ops.wide_reference(case, arithmetic), in_layout(unset, x))


@kernel("conv")
def filter_as_deep_as_the_input(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each tap of a grouped OHWI filter is read for all of the input's channels: into the next taps, and past the end.

    Undilated float kernels first transpose the filter and uint8 ones pack it, so that every channel reads past the end.
    """
    x, weights, *bias = case.inputs
    if len(x.shape) != 4:
        return
    stored = rearrange(weights.values, weights.layout, "OHWI")
    at = np.arange(0, stored.size, stored.shape[3]).reshape(*stored.shape[:3], 1) + np.arange(x.channels)
    deep = replace(weights, layout="OHWI", shape=at.shape, data=stored.take(at, mode="clip"))
    dense, unset = replace(case, inputs=(x, deep, *bias)), (at >= stored.size).any(axis=(1, 2, 3))
    unset |= x.dtype == "uint8" or (x.is_float and max(case.attrs["dilation"]) == 1)
    yield Prediction(dense, ops.wide_reference(dense, arithmetic), in_layout(unset.reshape(1, 1, 1, -1), x))


@kernel("fully_connected")
def leading_axes_joined(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The output is `[rows, out]`."""
    yield Prediction(case, ops.wide_reference(case, arithmetic).reshape(-1, case.output.shape[-1]))


@kernel("gather")
def no_batch_axes(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each batch takes the indices of all batches. Of a shape of more than six axes, the first six are reported."""
    x, indices = case.inputs
    values = x.wide.take(indices.values, case.attrs["axis"])
    y = replace(case.output, shape=values.shape[:6])
    yield Prediction(case.with_output(y), values.ravel()[: y.size].reshape(y.shape))


@kernel("add", "sub", "mul", "squared_difference")
def shape_of_the_other_operand(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A constant of one element adds no axes."""
    for x in case.inputs:
        if not x.constant and x.size == case.output.size:
            yield Prediction(case, ops.wide_reference(case, arithmetic).reshape(x.shape), under=arithmetic)


@kernel("resize_bilinear", dtypes=NARROW)
def bilinear_without_lower_clamp(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Positions are worked out in 32 bits, and the first neighbour may lie past the edge. The second is rounded up."""
    yield _fixed_point_bilinear(case, _UNIT - 1)


@kernel("resize_bilinear", dtypes=NARROW)
def bilinear_from_the_next_pixel(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The same, but the second neighbour is always the next pixel, so a position before the edge extrapolates."""
    yield _fixed_point_bilinear(case, None)


def _fixed_point_bilinear(case: Case, round_up: int | None) -> Prediction:
    x = case.inputs[0]
    batch, height, width, channels = x.shape
    pixels, (rows, columns) = x.wide.reshape(-1, channels), (_neighbours(grid, round_up) for grid in grids(case))
    total, unset = np.zeros(case.output.shape, np.int64), np.array(False)
    for row, row_weight in rows:
        for column, column_weight in columns:
            at = (np.arange(batch)[:, None, None] * height + row[:, None]) * width + column
            weight = (row_weight[:, None] * column_weight)[..., None]
            total += pixels.take(at, axis=0, mode="clip") * weight
            unset = unset | (((at < 0) | (at >= len(pixels)))[..., None] & (weight != 0))
    return Prediction(case, shift_half_away(total, 20), unset)


def _neighbours(grid: Grid, round_up: int | None) -> list[tuple[Ints, Ints]]:
    """Along one axis: the two pixels that each output blends, with their weights."""
    span, steps = grid.ratio
    step = _divided(wraparound(np.array(span * _UNIT + steps // 2)), steps)
    start = _divided(step, 2) - _UNIT // 2 if grid.half_pixel_centers else 0
    positions = wraparound(start + step * np.arange(grid.outputs))
    first = np.maximum(_divided(positions, _UNIT), 0)
    second = _divided(positions, _UNIT) + 1 if round_up is None else _divided(positions + round_up, _UNIT)
    weight = positions - first * _UNIT
    return [(first, _UNIT - weight), (np.minimum(second, grid.size - 1), weight)]


def _divided(x: Array, divisor: int) -> Ints:
    """Toward zero, as C divides."""
    quotient: Ints = np.sign(x) * (np.abs(x) // divisor)
    return quotient


FAULTY_KERNELS = (
    padded_with_stored_zero,
    negative_same_padding,
    one_column_for_each_vector_step,
    unset_past_the_input,
    filter_as_deep_as_the_input,
    leading_axes_joined,
    no_batch_axes,
    shape_of_the_other_operand,
    bilinear_without_lower_clamp,
    bilinear_from_the_next_pixel,
)
