"""The faults of LiteRT's GPU accelerator.

It stores every tensor as batch, height, width and channels, with the channels in fours. The first of fewer than four
axes is the batch, and many faults come from a kernel that takes them for the last ones.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.backends.deviations.unset import memory_misread
from opconform.core.case import Case
from opconform.judge.deviations.faults import BYTES, FLOAT, FLOATS, Prediction, kernel, through_floats, truncations
from opconform.ops.padding import fill_value
from opconform.ops.weighted.conv import depthwise_filter
from opconform.ops.weighted.misreadings import with_filter
from opconform.ops.weighted.transpose_conv import spreads_of
from opconform.ops.window.geometry import channels_last, in_layout


@kernel()
def real_zeros(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Nothing is computed, and the output holds the real value 0."""
    y = case.output
    yield Prediction(case, np.zeros(y.shape) if y.is_float else np.full(y.shape, y.zero_points[0]))


@kernel("conv")
def stride_ignored(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A 1×1 convolution reads the first pixels of each axis, one after another."""
    x, y = case.inputs[0], case.output
    if max(case.inputs[1].spatial) == 1 and all(np.less_equal(y.spatial, x.spatial)):
        first = in_layout(channels_last(x.values, x)[:, *map(slice, y.spatial)], x)
        unstrided = case.with_attrs(stride=(1,) * len(y.spatial), padding="valid")
        yield Prediction.of(unstrided.with_input(0, x.with_values(first)), arithmetic)


@kernel("conv")
def groups_ignored(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """`stride_ignored`, where each group reads the first one's channels. Over four channels, anything may come."""
    x, each = case.inputs[0], case.inputs[1].extent("I")
    if x.channels > 4:
        yield from memory_misread.predict(case, arithmetic)
    else:
        first = in_layout(channels_last(x.values, x)[..., np.arange(x.channels) % each], x)
        yield from stride_ignored.predict(case.with_input(0, x.with_values(first)), arithmetic)


@kernel("depthwise_conv")
def multiplier_before_channel(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The weight of output `c · M + m` is read at `m · C + c`, with its scale."""
    if len(case.output.shape) == 4 and (floats := ops.in_floats(case) or case).inputs[1].is_float:
        weights = depthwise_filter(floats)
        read = weights.values("1HWO").reshape(*weights.tensor.spatial, weights.multiplier, weights.depth)
        yield from through_floats(case, with_filter(floats, read.swapaxes(-2, -1), "HWCM"))


@kernel("leaky_relu", dtypes=(*FLOAT, *BYTES))
def slope_from_0_to_1(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """It computes max(x, min(alpha · x, 0))."""
    yield Prediction.of(case.with_attrs(alpha=min(max(case.attrs["alpha"], 0.0), 1.0)), arithmetic)


@kernel("arg_max")
def padded_channels_searched(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The zeros that fill the channels up to a multiple of four take part. Any of the greatest float32 may win."""
    rows = np.moveaxis(case.inputs[0].real.astype(np.float32), case.attrs["axis"], -1)
    is_channels = case.attrs["axis"] % rows.ndim == rows.ndim - 1 > 0
    padded = np.pad(rows, [*[(0, 0)] * (rows.ndim - 1), (0, -rows.shape[-1] % 4 if is_channels else 0)])
    ties = np.cumsum(padded == padded.max(axis=-1, keepdims=True), axis=-1)
    for count in range(1, max(ties.max(), 1) + 1):
        position = (ties == np.minimum(count, ties[..., -1:])).argmax(axis=-1)
        yield Prediction(case, position, np.asarray(np.isnan(rows).any(axis=-1)))


@kernel("avg_pool", dtypes=BYTES)
def plain_average_cut_toward_zero(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The average is a float32, and is cast."""
    for whole, unknown in truncations(floats, 1) if (floats := ops.in_floats(case)) else ():
        yield Prediction(case, whole.astype(np.int64), unknown)


@kernel("embedding_lookup")
def scale_of_the_first_row_alone(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The scales of all other rows are 0."""
    table = case.inputs[1]
    first_row = np.concatenate([table.values[:1], np.zeros_like(table.values[1:])])
    if table.zero_points.size == 1:
        first_row[1:] = table.zero_points[0]
    yield Prediction.of(case.with_input(1, replace(table, data=first_row)), arithmetic)


@kernel("reverse")
def groups_of_four_reversed(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The last group of four comes first with its padding, which pushes the first values out."""
    right, length = ops.wide_reference(case, arithmetic), case.output.shape[-1]
    if right.ndim > 1 and right.ndim - 1 in [axis % right.ndim for axis in case.attrs["axes"]]:
        zeros = [length % 4] * (-length % 4)
        yield Prediction(case, np.insert(right, zeros, case.output.zero_points[0], axis=-1)[..., :length])


@kernel("transpose_conv")
def same_padding_of_the_input(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """What `same` cuts off before the output is worked out as for a convolution of the input, not of the output."""
    spreads = spreads_of(case)
    before = [max(each.window.span - (each.inputs - 1) % each.window.stride - 1, 0) // 2 for each in spreads]
    padding = tuple((n, max(each.full - each.outputs - n, 0)) for n, each in zip(before, spreads, strict=True))
    attrs = {"padding": padding, "output_padding": (0,) * len(spreads), "output_size": case.output.spatial}
    yield Prediction.of(case.with_attrs(**attrs), arithmetic)


@kernel("max_pool", dtypes=FLOATS)
def maximum_from_minus_10000(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The search starts at -10,000, and passes over NaN."""
    x = case.inputs[0]
    yield Prediction.of(case.with_input(0, replace(x, data=np.fmax(x.values, -10000).astype(x.dtype))), arithmetic)


@kernel("cumsum", dtypes=FLOAT)
def plain_sums_along_another_axis(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """`exclusive` and `reverse` are ignored, and the axis may be the first, or one of length 1 that the GPU adds."""
    plain = case.with_attrs(exclusive=False, reverse=False)
    yield Prediction.of(plain, arithmetic)
    if case.attrs["axis"] < 0:
        yield Prediction.of(plain.with_attrs(axis=0), arithmetic)
    yield Prediction(case, case.inputs[0].wide)


@kernel("cumsum")
def zeros_for_one_batch(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """`real_zeros`, where the first axis has length 1."""
    if case.output.shape[:1] == (1,):
        yield from real_zeros.predict(case, arithmetic)


@kernel("dynamic_update_slice")
def start_not_clamped(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Of fewer than four axes, the first starts at 0. A negative or huge start loses part of the update, or all."""
    x, update, start = case.inputs
    values, starts = x.wide.copy(), np.minimum(start.wide, np.subtract(x.shape, update.shape))
    if ((start.wide < 0) | (start.wide > 2**30)).any():
        yield Prediction(case, x.wide)
    lengths = np.maximum(np.minimum(starts, 0) + update.shape, 0)
    source, target = np.maximum(-starts, 0), np.maximum(starts, 0)
    if start.size < 4:
        source[:1] = target[:1] = 0
    values[*map(slice, target, target + lengths)] = update.wide[*map(slice, source, source + lengths)]
    yield Prediction(case, values)


@kernel("pad")
def three_axes_taken_for_the_last(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The amounts go to height, width and channels, and one batch is put before. The first axis is the batch."""
    x, y, mode = case.inputs[0], case.output, case.attrs["mode"]
    if len(x.shape) == 3 and mode in ("zero", "constant", "max_negative", "max_positive", "reflect"):
        (before, _), *pairs = case.attrs["pads"]
        fill, amounts = fill_value(x, mode.replace("reflect", "zero"), case.attrs["value"]), [(1, y.shape[0]), *pairs]
        values = (
            np.pad(x.wide, amounts, "reflect") if mode == "reflect" else np.pad(x.wide, amounts, constant_values=fill)
        )
        yield Prediction(case, np.full(y.shape, fill) if before else values[: y.shape[0]])


@kernel("pad")
def single_batch_repeated(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An input of one batch is read whatever the batch's index."""
    if case.inputs[0].shape[:1] == (1,):
        right = ops.wide_reference(case, arithmetic)
        yield Prediction(case, np.broadcast_to(right[case.attrs["pads"][0][0]], right.shape))


@kernel("batch_matmul", dtypes=FLOAT)
def second_operand_left_in_place(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The output holds b, as far as that reaches, and zeros. Both are stored four columns at a time."""
    y, columns = case.output, case.output.shape[-1]
    b = case.inputs[1].wide
    rows = np.pad(
        (b.swapaxes(-1, -2) if case.attrs["transpose_b"] else b).reshape(-1, columns), [(0, 0), (0, -columns % 4)]
    )
    size = y.size // columns * rows.shape[1]
    memory = np.pad(rows.reshape(len(rows), -1, 4).swapaxes(0, 1).ravel(), (0, size))[:size]
    read = memory.reshape(rows.shape[1] // 4, -1, 4).swapaxes(0, 1).reshape(-1, rows.shape[1])
    yield Prediction(case, read[:, :columns].reshape(y.shape))


@kernel("select")
def columns_taken_for_rows(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A condition of one axis lies along the first."""
    condition, a, b = case.inputs
    if len(condition.shape) == 1 and condition.shape == case.output.shape[:1]:
        yield Prediction(
            case, np.where(condition.values.reshape(-1, *[1] * (len(case.output.shape) - 1)), a.wide, b.wide)
        )


@kernel("softmax")
def each_value_alone(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each element is a row of its own."""
    x, y = case.inputs[0], case.output
    alone = replace(case, inputs=(x.with_values(x.values[..., None]),), outputs=(replace(y, shape=(*y.shape, 1)),))
    yield Prediction(case, ops.wide_reference(alone, arithmetic)[..., 0])


FAULTY_KERNELS = (
    real_zeros,
    stride_ignored,
    groups_ignored,
    multiplier_before_channel,
    slope_from_0_to_1,
    padded_channels_searched,
    plain_average_cut_toward_zero,
    scale_of_the_first_row_alone,
    groups_of_four_reversed,
    same_padding_of_the_input,
    maximum_from_minus_10000,
    plain_sums_along_another_axis,
    zeros_for_one_batch,
    start_not_clamped,
    three_axes_taken_for_the_last,
    single_batch_repeated,
    second_operand_left_in_place,
    columns_taken_for_rows,
    each_value_alone,
)
