"""Each operator as TensorFlow ops. Whatever surrounds the main op, from transposing to clamping, is an op too."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import tensorflow as tf

from opconform import ops
from opconform.backends.tensorflow import quantized, windows
from opconform.backends.tensorflow.support import require
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.ops.activation import REAL_RANGES
from opconform.ops.axes import from_first
from opconform.ops.mean import reduced_axes


def run(case: Case) -> Array:
    require(case.op in _OPERATORS, case.op)
    # A chain of ops is not the operator: whether some link of it objects says nothing about a `reject` case.
    require(ops.is_valid(case), "single op that could refuse this invalid case")
    output = _OPERATORS[case.op](case, *(tf.constant(x.values) for x in case.inputs))
    return np.asarray(_activate(output, case))


def _elementwise(op: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def elementwise(case: Case, a: Any, b: Any) -> Any:
        require(not case.output.is_quantized, f"{case.op} of quantized {case.output.dtype}")
        require(_broadcast_groups(case) <= 5, "broadcast that alternates over more than five axes")
        return op(a, b)

    return elementwise


def _broadcast_groups(case: Case) -> int:
    """How many axes are left once neighbours that broadcast alike are merged."""
    rank = len(case.output.shape)
    a, b = ((1,) * (rank - len(x.shape)) + x.shape for x in case.inputs)
    kinds = [(m == 1, n == 1) for m, n in zip(a, b, strict=True) if (m, n) != (1, 1)]
    return sum(kind != before for kind, before in zip(kinds, [None, *kinds], strict=False))


def _quantize(case: Case, x: Any) -> Any:
    source, y = case.inputs[0], case.output
    possible = y.dtype != "int16" if source.is_float else source.dtype in ("int8", "int32") and y.dtype == "int8"
    require(possible, f"quantize from {source.dtype} to {y.dtype}")
    return quantized.quantize(x, y) if source.is_float else quantized.requantize(x, source.scale, source.zero_point, y)


def _dequantize(case: Case, x: Any) -> Any:
    require(case.inputs[0].dtype != "int16", "dequantize of int16")
    return quantized.dequantize(x, case.inputs[0])


def _leaky_relu(case: Case, x: Any) -> Any:
    require(case.output.is_float, "quantized leaky_relu")
    return tf.nn.leaky_relu(x, case.attrs["alpha"])


def _of_floats(function: Callable[[Any], Any]) -> Callable[..., Any]:
    def of_floats(case: Case, x: Any) -> Any:
        require(case.output.is_float, f"{case.op} of quantized {case.output.dtype}")
        return function(x)

    return of_floats


def _softmax(case: Case, x: Any) -> Any:
    require(case.output.is_float, "quantized softmax")
    if case.attrs["beta"] != 1:  # scaling large values before taking their differences would cost digits
        x = (x - tf.reduce_max(x, axis=-1, keepdims=True)) * case.attrs["beta"]
    return tf.nn.softmax(x)


def _mean(case: Case, x: Any) -> Any:
    require(case.output.is_float, "quantized mean")
    return tf.reduce_mean(x, reduced_axes(case), keepdims=case.attrs["keep_dims"])


def _strided_slice(case: Case, x: Any) -> Any:
    mask = sum({1 << axis for axis in from_first(case.attrs["shrink_axes"], case)})
    return tf.strided_slice(x, case.attrs["begin"], case.attrs["end"], case.attrs["strides"], shrink_axis_mask=mask)


def _resize(case: Case, x: Any) -> Any:
    placement = {name: case.attrs[name] for name in ("align_corners", "half_pixel_centers")}
    if case.op == "resize_nearest":
        return tf.raw_ops.ResizeNearestNeighbor(images=x, size=case.attrs["output_size"], **placement)
    require(case.output.is_float, "resize_bilinear with an integer output")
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
    low, high = tf.unstack(tf.cast(tf.clip_by_value(tf.cast(ends, tf.float64), *y.bounds), y.dtype))
    return tf.clip_by_value(values, low, high)


_OPERATORS: Mapping[str, Callable[..., Any]] = {
    "mul": _elementwise(tf.multiply),
    "add": _elementwise(tf.add),
    "sub": _elementwise(tf.subtract),
    "pad": windows.pad,
    "max_pool": windows.pool,
    "avg_pool": windows.pool,
    "l2_pool": windows.pool,
    "conv": windows.convolution,
    "depthwise_conv": windows.convolution,
    "fully_connected": windows.fully_connected,
    "quantize": _quantize,
    "dequantize": _dequantize,
    "reshape": lambda case, x: tf.reshape(x, case.output.shape),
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
