"""Padding, pooling and the operators with weights, as TensorFlow ops."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import tensorflow as tf

from opconform.backends.tensorflow import quantized
from opconform.backends.tensorflow.support import require
from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_LAST, Tensor, for_rank
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.weighted.transpose_conv import spreads_of
from opconform.ops.window.geometry import same_padding, windows_of

Pads = Sequence[tuple[int, int]]


def pad(case: Case, x: Any) -> Any:
    return _padded(x, case.attrs["pads"], case.attrs["mode"], case)


def _padded(x: Any, pads: Pads, mode: str, case: Case) -> Any:
    if mode in FILL_MODES:
        value = fill_value(case.inputs[0], mode, case.attrs["value"])
        return tf.pad(x, pads, constant_values=tf.constant(bool(value) if x.dtype == tf.bool else value, x.dtype))
    require(mode in ("reflect", "symmetric"), f"{mode} padding")
    return tf.pad(x, pads, mode)


def max_pool(case: Case, x: Any) -> Any:
    x, padding = _pool_input(case, x)
    return _in_layout(_reduce(case, x, padding, is_max=True), case.inputs[0])


def avg_pool(case: Case, x: Any) -> Any:
    x, padding = _pool_input(case, x)
    return _in_layout(_reduce(case, x, padding, is_max=False), case.inputs[0])


def l2_pool(case: Case, x: Any) -> Any:
    x, padding = _pool_input(case, x)
    return _in_layout(tf.sqrt(_reduce(case, tf.square(x), padding, is_max=False)), case.inputs[0])


def _pool_input(case: Case, x: Any) -> tuple[Any, str | Pads]:
    axes = zip(windows_of(case), case.inputs[0].spatial, strict=True)
    floored = tuple(replace(w, rounding="floor").output_size(size) for w, size in axes)
    require(floored == case.output.spatial, "ceil rounding")
    return _window_input(case, x, native_mode="clipped")


def _reduce(case: Case, x: Any, padding: str | Pads, *, is_max: bool) -> Any:
    source, kernel, stride, dilation = case.inputs[0], *(case.attrs[name] for name in ("kernel", "stride", "dilation"))
    rank = len(kernel)
    require(source.is_float or rank < 3, f"3-D {case.op} of integers")
    if not isinstance(padding, str):
        require(is_max and rank < 3, f"explicit clipped padding in {rank}-D {case.op}")
        require(all(max(pair) < k for pair, k in zip(padding, kernel, strict=True)), "padding as wide as a pool")
    if max(dilation) > 1:
        require(padding == "VALID" and max(stride) == 1, "dilated pooling with a stride or clipped padding")
        require(is_max or source.is_float, "dilated avg_pool of integers")
        return tf.nn.pool(x, kernel, "MAX" if is_max else "AVG", dilations=dilation)
    if rank == 1:  # as tf.nn does it, but that has neither explicit padding nor quantized values in 1-D
        padding = padding if isinstance(padding, str) else [(0, 0), *padding]
        return tf.squeeze(_pool_kernel(case, tf.expand_dims(x, 1), (1, *kernel), (1, *stride), padding, is_max), 1)
    return _pool_kernel(case, x, kernel, stride, padding, is_max)


def _pool_kernel(
    case: Case, x: Any, kernel: Sequence[int], stride: Sequence[int], padding: str | Pads, is_max: bool
) -> Any:
    ksize, strides = [1, *kernel, 1], [1, *stride, 1]
    if is_max:
        return tf.nn.max_pool(x, ksize, strides, _on_all_axes(padding))
    if case.output.is_float:
        return tf.nn.avg_pool(x, ksize, strides, padding)
    require(case.output.dtype != "int16", "avg_pool of int16")
    return quantized.average(x, ksize, strides, str(padding))


def conv(case: Case, x: Any, values: Any, bias: Any = None) -> Any:
    return _convolve(
        case, x, _rearranged(values, case.inputs[1].layout, for_rank("HWIO", x.ndim)), bias, depthwise=False
    )


def depthwise_conv(case: Case, x: Any, values: Any, bias: Any = None) -> Any:
    weights = case.inputs[1]
    hwcm = values if "1" in (weights.layout or "") else _rearranged(values, weights.layout, for_rank("HWCM", x.ndim))
    return _convolve(case, x, tf.reshape(hwcm, [*weights.spatial, 1, -1]), bias, depthwise=True)


def _convolve(case: Case, x: Any, hwio: Any, bias: Any, *, depthwise: bool) -> Any:
    source, weights = case.inputs[:2]
    _require_types(case)
    x, padding = _window_input(case, x, native_mode="zero")
    stride, dilation = list(case.attrs["stride"]), list(case.attrs["dilation"])
    if source.is_quantized:
        amounts = [] if isinstance(padding, str) else [amount for pair in padding for amount in pair]
        geometry = {"padding": "EXPLICIT" if amounts else padding, "explicit_padding": amounts}
        sums = quantized.convolve(x, hwio, source, weights, window_strides=stride, rhs_dilation=dilation, **geometry)
    elif len(stride) != 2:
        require(len(stride) == 1 or hwio.shape[-2] == source.channels, "groups in 3-D conv")
        require(len(stride) == 1 or max(dilation) == 1, "dilation in 3-D conv on the CPU")
        if not isinstance(padding, str):  # only the 2-D op takes amounts
            x, padding = tf.pad(x, _on_all_axes(padding)), "VALID"
        convolve = tf.nn.conv1d if len(stride) == 1 else tf.nn.conv3d
        sums = convolve(x, hwio, [1, *stride, 1], padding, dilations=[1, *dilation, 1])
    elif depthwise and stride[0] == stride[1] and dilation == [1, 1]:
        hwcm = tf.reshape(hwio, [*weights.spatial, source.channels, -1])
        sums = tf.nn.depthwise_conv2d(x, hwcm, [1, *stride, 1], _on_all_axes(padding))
    else:  # The depthwise kernel has one stride and no dilation. Otherwise each channel is a group.
        sums = tf.nn.conv2d(x, hwio, stride, _on_all_axes(padding), dilations=dilation)
    return _in_layout(_finish(sums, bias, case), source)


def transpose_conv(case: Case, x: Any, values: Any, bias: Any = None) -> Any:
    """Padding that TensorFlow has no word for is cut off the result."""
    source, weights = case.inputs[:2]
    _require_types(case)
    spreads, stride, dilation = spreads_of(case), list(case.attrs["stride"]), list(case.attrs["dilation"])
    x = _rearranged(x, source.layout, CHANNELS_LAST[x.ndim])
    is_same = source.is_float and case.attrs["padding"] == "same"
    pads = [(0, 0) if is_same else each.window.padding for each in spreads]
    if source.is_float:
        require(max(dilation) == 1, "dilated float transpose_conv on the CPU")
        sizes = [each.outputs + sum(pair) for each, pair in zip(spreads, pads, strict=True)]
        hwoi, shape = (
            _rearranged(values, weights.layout, for_rank("HWOI", x.ndim)),
            [x.shape[0], *sizes, case.output.channels],
        )
        sums = tf.nn.conv_transpose(x, hwoi, shape, stride, "SAME" if is_same else "VALID")
    else:  # a convolution of the dilated input with the flipped filter
        flipped = tf.reverse(_rearranged(values, weights.layout, for_rank("HWIO", x.ndim)), list(range(len(spreads))))
        amounts = [each.window.span - 1 + more for each in spreads for more in (0, each.output_padding)]
        geometry = {
            "padding": "EXPLICIT",
            "explicit_padding": amounts,
            "lhs_dilation": stride,
            "rhs_dilation": dilation,
        }
        sums = quantized.convolve(x, flipped, source, weights, **geometry)
    kept = [slice(before, before + each.outputs) for each, (before, _) in zip(spreads, pads, strict=True)]
    return _in_layout(_finish(sums[:, *kept], bias, case), source)


def _require_types(case: Case) -> None:
    x, weights = case.inputs[:2]
    require(x.dtype not in ("int16", "uint8"), f"{case.op} of {x.dtype}")
    require(weights.dtype == x.dtype, f"{case.op} of {x.dtype} with {weights.dtype} weights")


def fully_connected(case: Case, x: Any, values: Any, bias: Any = None) -> Any:
    source, weights = case.inputs[:2]
    _require_types(case)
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
