"""The faults of OpenVINO's front ends and of its CPU plugin."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL, Arithmetic
from opconform.arithmetic.floats import EPSILON
from opconform.backends.deviations.transformer import lost_in_pairs
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.formats.onnx.operators.window import counts_own_padding
from opconform.judge.deviations.faults import BYTES, FLOAT, Prediction, kernel, low_bits, rounded_both_ways, truncations
from opconform.ops.reduction import reduced_axes
from opconform.ops.weighted import Weighted
from opconform.ops.weighted.products import join_groups
from opconform.ops.window.geometry import channels_last, covered_padding, in_layout, shape_like, windows_of


def _low_byte(whole: Array, y: Tensor) -> Array:
    return (whole - y.bounds[0]) % 256 + y.bounds[0]


def _clamped(case: Case, values: Array, unknown: Array) -> Prediction:
    return Prediction(case, ops.operator(case.op).activate(values.astype(np.int64), case, USUAL), unknown)


@kernel("add", "mul", dtypes=BYTES)
def sum_cast_to_a_byte(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The result, with its zero point, is cut toward zero and keeps its low 8 bits."""
    y, floats = case.output, ops.in_floats(case)
    for whole, unknown in truncations(floats, y.scales[0], y.zero_points[0]) if floats else ():
        yield _clamped(case, _low_byte(whole, y), unknown)


@kernel("avg_pool", "leaky_relu", "softmax", dtypes=BYTES)
def result_cast_to_a_byte(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The result is cut toward zero and keeps its low 8 bits, before it gets the zero point. A leak is a maximum."""
    y, floats = case.output, ops.in_floats(case)
    if floats and case.op == "leaky_relu":
        x = floats.inputs[0]
        floats = replace(floats, op="maximum", attrs={}, inputs=(x, replace(x, data=x.values * case.attrs["alpha"])))
    for whole, unknown in truncations(floats, y.scales[0]) if floats and y.dtype in BYTES else ():
        yield _clamped(case, _low_byte(whole, y) + y.zero_points[0], unknown)


@kernel("max_pool", "avg_pool")
def window_in_the_padding_kept(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A last window that starts past the input is not dropped. What it gives is left open."""
    x, y = case.inputs[0], case.output
    axes = list(zip(windows_of(case), x.spatial, strict=True))
    if case.attrs["pad_mode"] != "clipped":  # the model then pads no more than the windows cover
        axes = [(replace(w, padding=covered_padding(w, size)), size) for w, size in axes]
    sizes = [replace(w, rounding="ceil").output_size(size) for w, size in axes]
    longer = replace(y, shape=shape_like(x, tuple(sizes), x.channels))
    if case.attrs["rounding"] != "ceil_trim" or longer.shape == y.shape:
        return
    more = [(0, new - old) for new, old in zip(longer.shape, y.shape, strict=True)]
    kept = case.with_attrs(rounding="ceil", padding=tuple(w.padding for w, _ in axes)).with_output(longer)
    is_cast = case.op == "avg_pool" and x.dtype in BYTES
    for each in result_cast_to_a_byte.predict(case, arithmetic) if is_cast else [Prediction.of(case, arithmetic)]:
        unset = np.pad(np.broadcast_to(each.unset, y.shape), more, constant_values=True)
        yield Prediction(kept, np.pad(each.values, more), unset)


@kernel("avg_pool", "l2_pool", dtypes=FLOAT)
def overhang_counted(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """What `ceil` adds counts as padding does."""
    axes = zip(windows_of(case), case.inputs[0].spatial, strict=True)
    padding = tuple((w.padding[0], w.padding[1] + max(w.overhang(size), 0)) for w, size in axes)
    if counts_own_padding(case):
        yield Prediction.of(case.with_attrs(padding=padding), arithmetic)


@kernel("conv", "depthwise_conv", dtypes=BYTES)
def stride_before_padding(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A 1×1 convolution first drops the inputs that its stride skips, and pads what is left."""
    x, strides = case.inputs[0], case.attrs["stride"]
    if max(case.inputs[1].spatial) == 1 and case.attrs["pad_mode"] == "zero":
        kept = in_layout(channels_last(x.values, x)[:, *(slice(None, None, stride) for stride in strides)], x)
        attrs = {"stride": (1,) * len(strides), "padding": tuple(w.padding for w in windows_of(case))}
        longer = ops.shaped(case.with_input(0, x.with_values(kept)).with_attrs(**attrs))
        yield Prediction.of(longer, arithmetic)
        if case.output.channels == 1 and (floats := ops.in_floats(longer)):  # then it may be cut to the right size
            yield from rounded_both_ways(case, ops.wide_reference(floats)[tuple(map(slice, case.output.shape))])


@kernel("conv", "depthwise_conv", "fully_connected", dtypes=BYTES)
def shifted_pairs_may_saturate(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Some kernels make the input uint8, and add its products two by two in sums that are clamped to int16."""
    (x, weights), op, floats = case.inputs[:2], ops.operator(case.op), ops.in_floats(case)
    if floats and isinstance(op, Weighted) and weights.dtype == "int8" and case.output.is_quantized:
        yield Prediction.of(case, arithmetic)
        rows, columns = op.rows(case).astype(np.int32) - int(x.bounds[0]), op.columns(case)
        columns = columns.reshape(len(columns), len(rows), -1).transpose(1, 0, 2)
        terms, channels = rows.shape[-1], weights.extent("I") if case.op == "conv" else 2
        right, between_taps = ops.wide_reference(floats), list(range(channels, terms, channels))
        for gaps in ([], between_taps) if channels % 2 else ([],):  # pairs span taps, or do not
            lost = join_groups(lost_in_pairs(np.insert(rows, gaps, 0, axis=-1), np.insert(columns, gaps, 0, axis=-2)))
            real = right - op.arrange(lost * x.scales[0] * weights.scales, case)
            yield from rounded_both_ways(case, real)


@kernel("mean", dtypes=BYTES)
def rows_past_the_row_length(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Of a matrix of means, only as many rows are right as a row is long."""
    if len(shape := case.output.shape) == 2:
        yield replace(Prediction.of(case, arithmetic), unset=np.arange(shape[0])[:, None] >= shape[1])
    elif reduced_axes(case) == [1, 2]:
        yield replace(Prediction.of(case, arithmetic), unset=np.arange(shape[0]) >= 1)


@kernel("relu6", dtypes=BYTES)
def six_cut_toward_zero(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The stored input is clamped, to the stored value of 6 cut toward zero."""
    x = case.inputs[0]
    clamped = np.minimum(x.wide, min(math.trunc(x.zero_points[0] + 6 / x.scales[0]), 255)).astype(x.dtype)
    yield Prediction.of(replace(case, op="relu", inputs=(x.with_values(clamped),)), arithmetic)


@kernel()
def int16_result_wrapped(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The rounded result keeps its low 16 bits."""
    if case.output.dtype == "int16" and (floats := ops.in_floats(case)):
        real = np.nan_to_num(ops.wide_reference(floats) / case.output.scales[0]).astype(np.float32)
        yield _clamped(case, low_bits(np.rint(real.clip(-(2**31), 2**31)).astype(np.int64), 16), np.array(False))


@kernel("greater", "greater_equal", dtypes=("float32", "float16"))
def nan_is_greater(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """It negates the opposite comparison, and so holds beside NaN."""
    a, b = (np.isnan(x.wide) for x in case.inputs)
    yield Prediction(case, np.where(a | b, 1, ops.wide_reference(case, arithmetic)))


@kernel("cast")
def truth_from_magnitude(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A value is true if its magnitude is above 0, which those of NaN and of the least int32 are not."""
    if case.output.dtype == "bool":
        yield Prediction(case, (np.abs(case.inputs[0].values) > 0).astype(np.int64))


@kernel("arg_min", dtypes=FLOAT)
def search_anew_after_nan(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """NaN counts as less than what came before, and as greater than what follows."""
    rows = np.moveaxis(case.inputs[0].wide, case.attrs["axis"], -1)
    forgotten = np.logical_or.accumulate(np.isnan(rows[..., ::-1]), axis=-1)[..., ::-1]
    later = np.where(forgotten, np.nan, rows)
    first = (later == np.fmin.reduce(later, axis=-1, keepdims=True)).argmax(axis=-1)
    yield Prediction(case, np.where(forgotten[..., -1], rows.shape[-1] - 1, first))


@kernel("lstm", dtypes=FLOAT)
def peepholes_ignored(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The gates do not see the cell."""
    inputs = (replace(x, data=0 * x.values) if "peephole" in name else x for name, x in ops.named_inputs(case))
    blind = replace(case, inputs=tuple(inputs))
    return (Prediction.of(blind, arithmetic, position) for position in range(len(case.outputs)))


@kernel("cached_attention")
def causal_from_the_last_key(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The last query sees all keys, and each one before it one fewer."""
    queries, keys, (mask,) = case.inputs[0].shape[2], case.outputs[1].shape[2], case.inputs[5:] or (None,)
    if case.attrs["causal"]:
        seen = np.tri(queries, keys, keys - queries, bool)
        seen = seen & mask.values if mask and not mask.is_float else seen
        bias = np.where(seen, mask.values if mask and mask.is_float else 0, -np.inf).astype(np.float32)
        masked = replace(case, inputs=(*case.inputs[:5], Tensor("float32", bias.shape, bias)))
        yield Prediction.of(masked.with_attrs(causal=False), arithmetic)


@kernel("embedding_lookup")
def scales_of_consecutive_groups(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The table is cut into one group for each scale. A row is read a group's length at a time, with one scale each."""
    indices, table = case.inputs
    if case.output.is_float and table.is_quantized and len(table.shape) <= 3:
        rows, length = table.wide.reshape(table.shape[0], -1), table.size // table.scales.size
        groups = np.arange(0, table.size, rows.shape[1])[:, None] // length + np.arange(rows.shape[1]) // length
        real = (rows - np.broadcast_to(table.zero_points, table.scales.shape)[groups]) * table.scales[groups]
        floats = Tensor("float32", table.shape, real.astype(np.float32).reshape(table.shape))
        wrong = Prediction.of(replace(case, inputs=(indices, floats)), arithmetic)
        yield replace(wrong, leeway=2 * EPSILON * np.abs(wrong.values))


@kernel("batch_normalization", dtypes=("float16",))
def folded_moments_overflow(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """It computes x · factor + shift, and either of those two may be infinite as a float16. Epsilon is one too."""
    x, rounded = case.inputs[0].wide, case.with_attrs(epsilon=float(np.float16(case.attrs["epsilon"])))
    gain, bias, mean, variance = (each.wide.reshape(-1, *[1] * (x.ndim - 2)) for each in case.inputs[1:])
    factor = (gain / np.sqrt(variance + rounded.attrs["epsilon"])).astype(np.float16).astype(np.float64)
    folded = x * factor + (bias - (mean * factor).astype(np.float16)).astype(np.float16)
    values = np.where(np.isfinite(folded), ops.wide_reference(rounded, arithmetic), folded)
    yield Prediction(rounded, values, under=arithmetic)


FAULTY_KERNELS = (
    folded_moments_overflow,
    scales_of_consecutive_groups,
    sum_cast_to_a_byte,
    result_cast_to_a_byte,
    window_in_the_padding_kept,
    overhang_counted,
    stride_before_padding,
    shifted_pairs_may_saturate,
    rows_past_the_row_length,
    six_cut_toward_zero,
    int16_result_wrapped,
    nan_is_greater,
    truth_from_magnitude,
    search_anew_after_nan,
    peepholes_ignored,
    causal_from_the_last_key,
)
