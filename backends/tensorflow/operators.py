"""Each operator as TensorFlow ops. Whatever surrounds the main op, from transposing to clamping, is an op too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import tensorflow as tf

from opconform import ops
from opconform.backends.tensorflow import quantized
from opconform.case import Case
from opconform.ops.activation import REAL_RANGES
from opconform.ops.axes import from_first
from opconform.ops.mean import reduced_axes
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.window import same_padding, windows_of
from opconform.tensor import CHANNELS_LAST, Array, Tensor

Pads = Sequence[tuple[int, int]]


def run(case: Case) -> Array:
    _require(case.op in _OPERATORS, case.op)
    # A chain of ops is not the operator: whether some link of it objects says nothing about a `reject` case.
    _require(ops.is_valid(case), "single op that could refuse this invalid case")
    output = _OPERATORS[case.op](case, *(tf.constant(x.values) for x in case.inputs))
    return np.asarray(_activate(output, case))


def _elementwise(op: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def elementwise(case: Case, a: Any, b: Any) -> Any:
        _require(not case.output.is_quantized, f"{case.op} of quantized {case.output.dtype}")
        _require(_broadcast_groups(case) <= 5, "broadcast that alternates over more than five axes")
        return op(a, b)

    return elementwise


def _broadcast_groups(case: Case) -> int:
    """How many axes are left once neighbours that broadcast alike are merged."""
    rank = len(case.output.shape)
    a, b = ((1,) * (rank - len(x.shape)) + x.shape for x in case.inputs)
    kinds = [(m == 1, n == 1) for m, n in zip(a, b, strict=True) if (m, n) != (1, 1)]
    return sum(kind != before for kind, before in zip(kinds, [None, *kinds], strict=False))


def _pad(case: Case, x: Any) -> Any:
    return _padded(x, case.attrs["pads"], case.attrs["mode"], case)


def _padded(x: Any, pads: Pads, mode: str, case: Case) -> Any:
    if mode in FILL_MODES:
        return tf.pad(
            x, pads, constant_values=tf.constant(fill_value(case.inputs[0], mode, case.attrs["value"]), x.dtype)
        )
    _require(mode in ("reflect", "symmetric"), f"{mode} padding")
    return tf.pad(x, pads, mode)


def _pool(case: Case, x: Any) -> Any:
    source, windows = case.inputs[0], windows_of(case)
    floored = tuple(replace(w, rounding="floor").output_size(n) for w, n in zip(windows, source.spatial, strict=True))
    _require(floored == case.output.spatial, "ceil rounding")
    x, padding = _window_input(case, x, native_mode="clipped")
    if case.op == "l2_pool":
        return _in_layout(tf.sqrt(_reduce(case, tf.square(x), padding)), source)
    return _in_layout(_reduce(case, x, padding), source)


def _reduce(case: Case, x: Any, padding: str | Pads) -> Any:
    source, kernel, stride, dilation = case.inputs[0], *(case.attrs[name] for name in ("kernel", "stride", "dilation"))
    is_max, rank = case.op == "max_pool", len(kernel)
    _require(source.is_float or rank < 3, f"3-D {case.op} of integers")
    if not isinstance(padding, str):
        _require(is_max and rank < 3, f"explicit clipped padding in {rank}-D {case.op}")
        _require(all(max(pair) < k for pair, k in zip(padding, kernel, strict=True)), "padding as wide as a pool")
    if max(dilation) > 1:
        _require(padding == "VALID" and max(stride) == 1, "dilated pooling with a stride or clipped padding")
        _require(is_max or source.is_float, "dilated avg_pool of integers")
        return tf.nn.pool(x, kernel, "MAX" if is_max else "AVG", dilations=dilation)
    if rank == 1:  # as tf.nn does it, but that has neither explicit padding nor quantized values in 1-D
        padding = padding if isinstance(padding, str) else [(0, 0), *padding]
        return tf.squeeze(_pool_kernel(case, tf.expand_dims(x, 1), (1, *kernel), (1, *stride), padding), 1)
    return _pool_kernel(case, x, kernel, stride, padding)


def _pool_kernel(case: Case, x: Any, kernel: Sequence[int], stride: Sequence[int], padding: str | Pads) -> Any:
    ksize, strides = [1, *kernel, 1], [1, *stride, 1]
    if case.op == "max_pool":
        return tf.nn.max_pool(x, ksize, strides, _on_all_axes(padding))
    if case.output.is_float:
        return tf.nn.avg_pool(x, ksize, strides, padding)
    _require(case.output.dtype != "int16", "avg_pool of int16")
    return quantized.average(x, ksize, strides, str(padding))


def _convolution(case: Case, x: Any, values: Any, bias: Any = None) -> Any:
    source, weights = case.inputs[:2]
    _require(source.dtype != "int16", f"{case.op} of int16")
    x, padding = _window_input(case, x, native_mode="zero")
    stride, dilation = list(case.attrs["stride"]), list(case.attrs["dilation"])
    if case.op == "conv":
        hwio = _rearranged(values, weights.layout, "HWIO")
    else:
        hwcm = values if weights.layout == "1HWO" else _rearranged(values, weights.layout, "HWCM")
        hwio = tf.reshape(hwcm, [*weights.spatial, 1, -1])
    if source.is_quantized:
        amounts = [] if isinstance(padding, str) else [amount for pair in padding for amount in pair]
        geometry = {"padding": "EXPLICIT" if amounts else padding, "explicit_padding": amounts}
        sums = quantized.convolve(x, hwio, source, weights, window_strides=stride, rhs_dilation=dilation, **geometry)
    elif case.op == "depthwise_conv" and stride[0] == stride[1] and dilation == [1, 1]:
        hwcm = tf.reshape(hwio, [*weights.spatial, source.channels, -1])
        sums = tf.nn.depthwise_conv2d(x, hwcm, [1, *stride, 1], _on_all_axes(padding))
    else:  # The depthwise kernel has one stride and no dilation. Otherwise each channel is a group.
        sums = tf.nn.conv2d(x, hwio, stride, _on_all_axes(padding), dilations=dilation)
    return _in_layout(_finish(sums, bias, case), source)


def _fully_connected(case: Case, x: Any, values: Any, bias: Any = None) -> Any:
    source, weights = case.inputs[:2]
    _require(source.dtype != "int16", "fully_connected of int16")
    rows, columns = tf.reshape(x, [-1, weights.shape[1]]), tf.transpose(values)
    sums = tf.matmul(rows, columns) if source.is_float else quantized.dot(rows, columns, source, weights)
    return tf.reshape(_finish(sums, bias, case), case.output.shape)


def _finish(sums: Any, bias: Any, case: Case) -> Any:
    """Add the bias, and take accumulators to the output's scale."""
    x, weights = case.inputs[:2]
    if bias is not None:
        sums = tf.nn.bias_add(sums, bias)
    return sums if x.is_float else quantized.requantize(sums, tf.multiply(x.scale, weights.scale), 0, case.output)


def _window_input(case: Case, x: Any, native_mode: str) -> tuple[Any, str | Pads]:
    """The input with its channels last, and the padding that is left to the kernel: any of the kernel's own mode."""
    source, windows = case.inputs[0], windows_of(case)
    x, pads = _rearranged(x, source.layout, CHANNELS_LAST[x.ndim]), [w.padding for w in windows]
    if not any(map(any, pads)):
        return x, "VALID"
    if case.attrs["pad_mode"] != native_mode:
        return _padded(x, [(0, 0), *pads, (0, 0)], case.attrs["pad_mode"], case), "VALID"
    same = [same_padding(n, w.span, w.stride) for w, n in zip(windows, source.spatial, strict=True)]
    return x, "SAME" if pads == same else pads


def _on_all_axes(padding: str | Pads) -> str | list[list[int]]:
    return padding if isinstance(padding, str) else [[0, 0], *map(list, padding), [0, 0]]


def _in_layout(values: Any, like: Tensor) -> Any:
    return _rearranged(values, CHANNELS_LAST[values.ndim], like.layout)


def _rearranged(values: Any, source: str | None, target: str | None) -> Any:
    if source is None or target is None or source == target:
        return values
    return tf.transpose(values, [source.index(axis) for axis in target])


def _quantize(case: Case, x: Any) -> Any:
    source, y = case.inputs[0], case.output
    possible = y.dtype != "int16" if source.is_float else source.dtype in ("int8", "int32") and y.dtype == "int8"
    _require(possible, f"quantize from {source.dtype} to {y.dtype}")
    return quantized.quantize(x, y) if source.is_float else quantized.requantize(x, source.scale, source.zero_point, y)


def _dequantize(case: Case, x: Any) -> Any:
    _require(case.inputs[0].dtype != "int16", "dequantize of int16")
    return quantized.dequantize(x, case.inputs[0])


def _reshape(case: Case, x: Any) -> Any:
    return tf.reshape(x, case.output.shape)


def _leaky_relu(case: Case, x: Any) -> Any:
    _require(case.output.is_float, "quantized leaky_relu")
    return tf.nn.leaky_relu(x, case.attrs["alpha"])


def _of_floats(function: Callable[[Any], Any]) -> Callable[..., Any]:
    def of_floats(case: Case, x: Any) -> Any:
        _require(case.output.is_float, f"{case.op} of quantized {case.output.dtype}")
        return function(x)

    return of_floats


def _softmax(case: Case, x: Any) -> Any:
    _require(case.output.is_float, "quantized softmax")
    if case.attrs["beta"] != 1:  # scaling large values before taking their differences would cost digits
        x = (x - tf.reduce_max(x, axis=-1, keepdims=True)) * case.attrs["beta"]
    return tf.nn.softmax(x)


def _mean(case: Case, x: Any) -> Any:
    _require(case.output.is_float, "quantized mean")
    return tf.reduce_mean(x, reduced_axes(case), keepdims=case.attrs["keep_dims"])


def _strided_slice(case: Case, x: Any) -> Any:
    mask = sum({1 << axis for axis in from_first(case.attrs["shrink_axes"], case)})
    return tf.strided_slice(x, case.attrs["begin"], case.attrs["end"], case.attrs["strides"], shrink_axis_mask=mask)


def _resize(case: Case, x: Any) -> Any:
    placement = {name: case.attrs[name] for name in ("align_corners", "half_pixel_centers")}
    if case.op == "resize_nearest":
        return tf.raw_ops.ResizeNearestNeighbor(images=x, size=case.attrs["output_size"], **placement)
    _require(case.output.is_float, "resize_bilinear with an integer output")
    return tf.raw_ops.ResizeBilinear(images=x, size=case.attrs["output_size"], **placement)


def _activate(values: Any, case: Case) -> Any:
    y, activation = case.output, case.attrs.get("activation", "none")
    if activation == "none":
        return values
    if y.is_float and activation in ("relu", "relu6"):
        return getattr(tf.nn, activation)(values)
    ends = tf.constant(REAL_RANGES[activation])
    if y.is_quantized:
        far = 2**20 * float(y.scales[0])  # beyond every stored value, but within int32
        ends = quantized.quantize(tf.clip_by_value(ends, -far, far), replace(y, dtype="int32"))
    low, high = tf.unstack(tf.cast(tf.clip_by_value(tf.cast(ends, tf.float64), *y.ends), y.dtype))
    return tf.clip_by_value(values, low, high)


def _require(possible: bool, feature: str) -> None:
    if not possible:
        raise NotImplementedError(f"TensorFlow has no {feature}")


_OPERATORS: Mapping[str, Callable[..., Any]] = {
    "mul": _elementwise(tf.multiply),
    "add": _elementwise(tf.add),
    "sub": _elementwise(tf.subtract),
    "pad": _pad,
    "max_pool": _pool,
    "avg_pool": _pool,
    "l2_pool": _pool,
    "conv": _convolution,
    "depthwise_conv": _convolution,
    "fully_connected": _fully_connected,
    "quantize": _quantize,
    "dequantize": _dequantize,
    "reshape": _reshape,
    "mean": _mean,
    "concatenation": lambda case, *inputs: tf.concat(inputs, case.attrs["axis"]),
    "transpose": lambda case, x: tf.transpose(x, case.attrs["perm"]),
    "strided_slice": _strided_slice,
    "resize_nearest": _resize,
    "resize_bilinear": _resize,
    "leaky_relu": _leaky_relu,
    "softmax": _softmax,
    "relu": _of_floats(tf.nn.relu),
    "relu6": _of_floats(tf.nn.relu6),
    "logistic": _of_floats(tf.sigmoid),
    "tanh": _of_floats(tf.tanh),
}
