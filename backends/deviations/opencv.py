"""The faults of OpenCV's DNN module."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.backends.deviations.floats import blend_of_extreme_pixels, blend_with_neighbouring_channels
from opconform.backends.deviations.special_floats import in_rows_with_nan
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array
from opconform.formats.onnx.operators.window import auto_pad_fits
from opconform.judge.deviations.faults import BYTES, FLOATS, INT8, Prediction, kernel, truncations
from opconform.ops.movement.strided_slice import kept_indices
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.reduction import groups
from opconform.ops.via_float import as_floats
from opconform.ops.window.geometry import Window, channels_last, covered_padding, in_layout, windows_of


@kernel("sub", "div", "maximum", "minimum", "prelu", dtypes=BYTES)
def operands_added(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The two operands are added."""
    yield Prediction.of(replace(case, op="add", attrs={"activation": case.attrs.get("activation", "none")}), arithmetic)


@kernel("leaky_relu", dtypes=BYTES)
def slope_of_zero(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Negative inputs give 0."""
    yield Prediction.of(case.with_attrs(alpha=0.0), arithmetic)


def _with_unsigned_fill(case: Case) -> Case:
    x, attribute = case.inputs[0], "mode" if "mode" in case.attrs else "pad_mode"
    mode = case.attrs[attribute]
    is_own = mode == "zero" and len(case.inputs) > 1  # a convolution pads with its zero point by itself
    if x.dtype != "int8" or mode not in FILL_MODES or is_own or fill_value(x, mode, case.attrs["value"]) >= 0:
        return case
    return case.with_attrs(**{attribute: "max_positive"})


@kernel("pad", "max_pool", "conv", "depthwise_conv", dtypes=INT8)
def negative_fill_as_127(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A negative value to pad with is read as unsigned, and saturates."""
    yield Prediction.of(_with_unsigned_fill(case), arithmetic)


@kernel("avg_pool", dtypes=BYTES)
def average_with_caffe_defaults(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The output's size is rounded up, and padding counts. A negative fill is 127 here too."""
    padded = _with_unsigned_fill(case)
    if max(case.attrs["dilation"]) > 1:  # then it is a float AveragePool
        yield Prediction.of(padded, arithmetic)
        return
    x, windows = case.inputs[0], windows_of(case)
    values = channels_last(x.minus_zero_point, x)
    if case.attrs["pad_mode"] != "clipped":
        values, windows = _padded_first(padded), tuple(replace(w, padding=(0, 0)) for w in windows)
    elif len(windows) == 1:  # it reads one amount for both ends
        windows = (replace(windows[0], padding=windows[0].padding[:1] * 2),)
    is_automatic = case.attrs["pad_mode"] == "clipped" and auto_pad_fits(case)
    for axis, window in enumerate(windows, 1):
        values = _caffe_average(values, axis, window, is_automatic)
    means = in_layout(values, x) + x.zero_points[0]
    larger = case.with_output(replace(case.output, shape=means.shape))
    for tie in (1e-4, -1e-4):
        whole = np.rint(np.nan_to_num(means) + tie).astype(np.int64)
        yield Prediction(larger, ops.operator(case.op).activate(whole, case, arithmetic), np.isnan(means))


def _padded_first(case: Case) -> Array:
    """The input with the padding that its windows cover, channels last and less its zero point."""
    x, mode = case.inputs[0], case.attrs["pad_mode"]
    pairs = [covered_padding(window, size) for window, size in zip(windows_of(case), x.spatial, strict=True)]
    widths, values = [(0, 0), *pairs, (0, 0)], channels_last(x.wide, x)
    if mode in FILL_MODES:
        padded = np.pad(values, widths, constant_values=fill_value(x, mode, case.attrs["value"]))
    else:
        padded = np.pad(values, widths, mode)
    return np.asarray(padded - x.zero_points[0])


def _caffe_average(values: Array, axis: int, window: Window, is_automatic: bool) -> Array:
    """Along one axis. Automatic padding keeps its size, and counts as far after the input as before it."""
    size, (before, after) = values.shape[axis], window.padding
    if is_automatic:
        before = min(before, after) * (window.stride <= window.kernel)
        positions = window.positions(size) + window.padding[0] - before
    else:
        positions = replace(window, rounding="ceil").positions(size)
        positions = positions[:-1] if after and positions[-1, 0] + before >= size + after else positions
    is_input = (positions >= 0) & (positions < size)
    counts = (positions < size + (before if is_automatic else after)).sum(axis=1)
    taps = np.moveaxis(values, axis, -1)[..., positions.clip(0, size - 1)]
    return np.asarray(np.moveaxis((taps * is_input).sum(axis=-1) / counts, -1, axis))


@kernel("conv", "depthwise_conv", dtypes=BYTES)
def blocks_across_groups(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A group that starts within a block of 8 output channels is wrong from the start of that block."""
    x, y = case.inputs[0], case.output
    per_group = y.channels * (case.inputs[1].extent("I") if case.op == "conv" else 1) // x.channels
    wrong = np.zeros(y.channels, bool)
    for start in (start for start in range(0, y.channels, per_group) if start % 8 and per_group > 8):
        wrong[start // 8 * 8 : start + per_group] = True
    mask = in_layout(wrong.reshape(*[1] * (len(y.shape) - 1), -1), y)
    yield replace(Prediction.of(_with_unsigned_fill(case), arithmetic), unset=mask)


def _before_activation(case: Case, arithmetic: Arithmetic) -> Array:
    return ops.wide_reference(case.with_attrs(activation="none"), arithmetic)


@kernel("conv", "depthwise_conv", dtypes=FLOATS)
def held_at_the_largest_float(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Infinity and NaN become the largest float32, before the activation."""
    held = np.fmin(_before_activation(case, arithmetic), FLOAT32_MAX)
    yield Prediction(case, ops.operator(case.op).activate(held, case, arithmetic))


@kernel("conv", "depthwise_conv", dtypes=FLOATS)
def upper_end_for_what_is_not_finite(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An activation that starts at 0 gives its upper end for NaN and for both infinities."""
    low, high = ops.operator(case.op).output_range(case, arithmetic)
    if low == 0:
        is_finite = np.isfinite(_before_activation(case, arithmetic))
        yield Prediction(case, np.where(is_finite, ops.wide_reference(case, arithmetic), high))


@kernel("rms_normalization", dtypes=FLOATS)
def nan_mean_square_as_zero(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A row with NaN is divided by the root of epsilon alone."""
    x, gain = (each.wide for each in case.inputs)
    rows = np.isnan(x).any(axis=tuple(range(case.attrs["axis"] % x.ndim, x.ndim)), keepdims=True)
    yield in_rows_with_nan(case, ops.wide_reference(case, arithmetic), rows, x * gain / np.sqrt(case.attrs["epsilon"]))


@kernel("resize_nearest", "resize_bilinear")
def height_kept(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Only the last two axes are resized, as if the image had its channels first. Integers are cut toward zero."""
    x = case.inputs[0]
    kept = ops.shaped(case.with_attrs(output_size=(x.shape[1], case.attrs["output_size"][1])))
    if case.op == "resize_nearest":
        yield Prediction.of(kept, arithmetic)
    elif x.is_float:
        short_of_the_edge = 2.0**-18 * np.abs(np.nan_to_num(x.wide, posinf=0, neginf=0)).max()  # it stops 1e-6 before
        for fault in (blend_of_extreme_pixels, blend_with_neighbouring_channels):
            yield from (replace(each, leeway=short_of_the_edge) for each in fault.predict(kept, arithmetic))
    else:
        floats = replace(kept, inputs=(as_floats(x, x.wide.astype(np.float64)),), outputs=(as_floats(kept.output),))
        yield from (Prediction(kept, whole.astype(np.int64).clip(*x.bounds)) for whole, _ in truncations(floats, 1))


@kernel("cast", dtypes=("int4", "int8", "uint8", "int16", "int32", "int64"))
def cast_that_saturates(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An integer that does not fit stops at the output's end."""
    if case.output.type.kind == "integer":
        yield Prediction(case, case.inputs[0].wide.clip(*case.output.bounds).astype(np.int64))


@kernel("mean", dtypes=("int32", "int64"))
def mean_to_nearest(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Integers are averaged as float64, and rounded to the nearest."""
    means = groups(case.inputs[0].wide, case).astype(np.float64).mean(axis=1)
    low, high = map(int, case.output.bounds)
    whole = [min(max(round(mean), low), high) for mean in means.tolist()]
    yield Prediction(case, np.array(whole, np.int64).reshape(case.output.shape))


@kernel("strided_slice")
def length_from_wrapped_sum(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An axis whose stride is near 2^31 has no element."""
    strides = [abs(indices.step) for indices in kept_indices(case)]
    if max(strides) >= 2**31 - 2 and len(strides) == len(case.output.shape):
        shape = tuple(0 if stride >= 2**31 - 2 else n for stride, n in zip(strides, case.output.shape, strict=True))
        yield Prediction(case.with_output(replace(case.output, shape=shape)), np.zeros(shape, np.int64))


FAULTY_KERNELS = (
    length_from_wrapped_sum,
    operands_added,
    slope_of_zero,
    negative_fill_as_127,
    average_with_caffe_defaults,
    blocks_across_groups,
    held_at_the_largest_float,
    upper_end_for_what_is_not_finite,
    nan_mean_square_as_zero,
    height_kept,
    cast_that_saturates,
    mean_to_nearest,
)
