"""Float kernels that overflow on the way to a finite result, or let an infinity or NaN reach the wrong elements."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.limits import CLAMP, SUBNORMALS, saturation_nan_highest, saturation_nan_lowest
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array
from opconform.judge.deviations.faults import FLOAT, FLOATS, Prediction, kernel
from opconform.ops.movement.resize import grids
from opconform.ops.window.geometry import channels_last, in_layout, take_windows, windows_of

_NEARLY_LARGEST = FLOAT32_MAX * (1 - 2**-16)  # a sum's own roundings may take it past the largest float
_DEPTHWISE_TAPS = (3, 4, 9, 25)


def nan_to_upper_end(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The clamp turns NaN into its upper end."""
    return arithmetic.using(CLAMP, saturation_nan_highest)


def nan_to_lower_end(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The clamp turns NaN into its lower end."""
    return arithmetic.using(CLAMP, saturation_nan_lowest)


@kernel("max_pool", dtypes=FLOATS)
def any_tap_beside_nan(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A window that holds NaN gives any one of its values, the one that a maximum starts from, or a clamp's end."""
    taps, counted = take_windows(case)
    has_nan, right = in_layout(np.isnan(taps).max(axis=-2), case.output), ops.wide_reference(case, arithmetic)
    own = (in_layout(tap, case.output) for tap in np.moveaxis(np.where(counted, taps, -np.inf), -2, 0))
    for value in (*np.array([-np.inf, -FLOAT32_MAX, case.output.bounds[0], np.inf]), *own):
        yield Prediction(
            case,
            np.where(has_nan, ops.operator(case.op).activate(arithmetic[SUBNORMALS](value), case, arithmetic), right),
        )


@kernel("avg_pool", dtypes=FLOAT)
def least_float_taken_for_padding(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An input that is the least finite float32 does not count in its window."""
    taps, counted = take_windows(case)
    kept = counted & (taps != -FLOAT32_MAX)
    mean = np.where(kept, taps, 0).sum(axis=-2) / kept.sum(axis=-2)
    yield _instead(
        case, arithmetic, in_layout((kept != counted).any(axis=-2), case.output), in_layout(mean, case.output)
    )


@kernel("l2_pool", dtypes=FLOAT)
def squares_in_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A sum of squares beyond float32 is infinite."""
    total = np.square(take_windows(case)[0]).sum(axis=-2)
    yield _instead(case, arithmetic, in_layout(total > _NEARLY_LARGEST, case.output), np.inf)


@kernel("avg_pool", "conv", dtypes=FLOAT)
def sum_in_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Where the terms of one sign add up beyond float32, the sum may be that infinity; where those of both do, NaN."""
    taps = take_windows(case)[0]
    if len(case.inputs) == 1:
        total, size = (in_layout(each.sum(axis=-2), case.output) for each in (taps, np.abs(taps)))
    else:
        total, size = _weighted_sums(case)
    upward, downward = ((size + sign * total) / 2 for sign in (1, -1))
    high, low = (~(each <= _NEARLY_LARGEST) for each in (upward, downward))
    for where, value in ((high, np.inf), (low, -np.inf), (high & low, np.nan)):
        yield _instead(case, arithmetic, where, value)


@kernel("avg_pool", "transpose_conv", dtypes=("float16", "bfloat16"))
def sum_in_16_bits(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The same for finite terms that are added up in the output's own type."""
    if case.op == "avg_pool":
        taps = take_windows(case)[0]
        total, size = (in_layout(each.sum(axis=-2), case.output) for each in (taps, np.abs(taps)))
    else:
        plain = case.with_attrs(activation="none")
        magnitudes = replace(plain, inputs=tuple(replace(x, data=np.abs(x.values)) for x in case.inputs))
        total, size = ops.wide_reference(plain), ops.wide_reference(magnitudes)
    nearly_largest = case.output.bounds[1] * (1 - 8 * case.output.type.epsilon)
    high, low = (np.isfinite(size) & ((size + sign * total) / 2 > nearly_largest) for sign in (1, -1))
    for where, value in ((high, np.inf), (low, -np.inf), (high & low, np.nan)):
        yield _instead(case, arithmetic, where, value)


def _weighted_sums(case: Case) -> tuple[Array, Array]:
    """Of a convolution's terms, and of their magnitudes."""
    plain = case.with_attrs(activation="none")
    magnitudes = replace(plain, inputs=tuple(replace(x, data=np.abs(x.values)) for x in case.inputs))
    mode = case.attrs["pad_mode"].replace("max_negative", "max_positive")
    return ops.wide_reference(plain), ops.wide_reference(
        magnitudes.with_attrs(pad_mode=mode, value=abs(case.attrs["value"]))
    )


@kernel("resize_bilinear", dtypes=FLOAT)
def blend_of_extreme_pixels(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A pixel that is not finite gives NaN, even under a weight of 0. One near the largest float may overflow."""
    x, right = case.inputs[0].values, ops.wide_reference(case, arithmetic)
    yield Prediction(case, np.where(_blends(~np.isfinite(x), case), np.nan, right))
    huge = _blends(np.isfinite(x) & (np.abs(x) >= 2.0**126), case)
    for value in (np.inf, -np.inf, np.nan):
        yield Prediction(case, np.where(huge | _blends(x == value, case), value, right))


@kernel("resize_bilinear", dtypes=FLOAT)
def blend_with_neighbouring_channels(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The channels are resized too, to their own number. So each is blended with the next, under a weight of 0."""
    spoilt = _blends(~np.isfinite(case.inputs[0].values), case)
    following = np.arange(1, spoilt.shape[-1] + 1)
    following[-1] = max(len(following) - 2, 0)  # the last one is blended with the one before
    right = ops.wide_reference(case, arithmetic)
    yield from (Prediction(case, right), Prediction(case, np.where(spoilt[..., following], np.nan, right)))


def _blends(pixels: Array, case: Case) -> Array:
    """Which outputs have one of these pixels among their four, give or take the error of a float32 position."""
    for axis, grid in enumerate(grids(case), 1):
        positions, error = grid.positions(), 2**-20 * (grid.positions() + 1)
        near = (
            np.floor(positions - error),
            np.floor(positions) + 1,
            np.floor(positions),
            np.floor(positions + error) + 1,
        )
        pixels = np.any([pixels.take(at.astype(np.int64), axis, mode="clip") for at in near], axis=0)
    return pixels


@kernel("conv", "depthwise_conv", dtypes=FLOATS)
def spare_taps_read_next_windows(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A depthwise filter is filled up with zero weights, which meet the inputs that follow in a table of pointers.

    The table has each row's windows column by column, and neighbours share the columns in which they overlap.
    """
    if len(case.inputs[0].spatial) != 2:
        return
    (rows, columns), taps = windows_of(case), ~np.isfinite(take_windows(case)[0])
    batch, height, width, count, channels = taps.shape
    by_column = taps.reshape(batch, height, width, rows.kernel, columns.kernel, channels).swapaxes(3, 4)
    step = rows.kernel * (min(columns.stride, columns.kernel) if columns.dilation == 1 else columns.kernel)
    starts = np.arange(height)[:, None] * (count + (width - 1) * step) + np.arange(width) * step
    table = np.zeros((batch, starts.max() + count, channels), bool)
    table[:, starts[..., None] + np.arange(count)] = by_column.reshape(taps.shape)
    spare = np.arange(count, next((tile for tile in _DEPTHWISE_TAPS if tile >= count), count))
    spoilt = table.take(starts[..., None] + spare, axis=1, mode="clip").any(axis=-2)
    if spoilt.shape == channels_last(np.empty(case.output.shape), case.output).shape:
        yield _instead(case, arithmetic, in_layout(spoilt, case.output), np.nan)


def _instead(case: Case, arithmetic: Arithmetic, where: Array, value: Array | float) -> Prediction:
    """The right output, but with this value on its way into the activation at some elements."""
    changed = ops.operator(case.op).activate(np.broadcast_to(value, case.output.shape), case, arithmetic)
    return Prediction(case, np.where(where, changed, ops.wide_reference(case, arithmetic)))


FAULTY_STEPS = (nan_to_upper_end, nan_to_lower_end)
FAULTY_KERNELS = (
    any_tap_beside_nan,
    squares_in_float32,
    sum_in_float32,
    sum_in_16_bits,
    least_float_taken_for_padding,
    blend_of_extreme_pixels,
    blend_with_neighbouring_channels,
    spare_taps_read_next_windows,
)
