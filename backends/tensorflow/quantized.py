"""TensorFlow's ops for quantized values. The `Uniform` ones take scales and zero points, as a case states them."""

from typing import Any

import tensorflow as tf

from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Tensor

_TYPES = {"int8": tf.qint8, "uint8": tf.quint8, "int32": tf.qint32}


def quantize(values: Any, y: Tensor) -> Any:
    quantized = tf.raw_ops.UniformQuantize(
        input=values, scales=y.scale, zero_points=y.zero_point, Tout=_TYPES[y.dtype], **_range("", y.dtype)
    )
    return tf.bitcast(quantized, y.dtype)


def dequantize(values: Any, x: Tensor) -> Any:
    return tf.raw_ops.UniformDequantize(
        input=_marked(values), scales=x.scale, zero_points=x.zero_point, Tout=tf.float32, **_range("", x.dtype)
    )


def requantize(values: Any, scale: Any, zero_point: Any, y: Tensor) -> Any:
    """A list of scales runs along the last axis."""
    scale = tf.convert_to_tensor(scale, tf.float32)
    requantized = tf.raw_ops.UniformRequantize(
        input=_marked(values),
        input_scales=scale,
        input_zero_points=tf.fill(scale.shape, zero_point),
        input_quantization_axis=values.ndim - 1 if scale.ndim else -1,
        output_scales=y.scale,
        output_zero_points=y.zero_point,
        Tout=_TYPES[y.dtype],
        **_range("input_", values.dtype.name),
        **_range("output_", y.dtype),
    )
    return tf.bitcast(requantized, y.dtype)


def average(values: Any, ksize: list[int], strides: list[int], padding: str) -> Any:
    """The op averages stored values, and only hands its real range on."""
    averaged, _, _ = tf.raw_ops.QuantizedAvgPool(
        input=_marked(values), min_input=0.0, max_input=1.0, ksize=ksize, strides=strides, padding=padding
    )
    return tf.bitcast(averaged, values.dtype)


def convolve(nhwc: Any, hwio: Any, x: Tensor, weights: Tensor, **geometry: Any) -> Any:
    """The int32 accumulators, channels last."""
    last = nhwc.ndim - 1
    nchw, oihw = tf.transpose(nhwc, [0, last, *range(1, last)]), tf.transpose(hwio, [last, last - 1, *range(last - 1)])
    sums = tf.raw_ops.UniformQuantizedConvolution(
        lhs=_marked(nchw),
        rhs=_marked(oihw),
        feature_group_count=nchw.shape[1] // oihw.shape[1],
        **_accumulation(x, weights, channel_axis=0),
        **geometry,
    )
    return tf.transpose(tf.bitcast(sums, tf.int32), [0, *range(2, last + 1), 1])


def dot(rows: Any, columns: Any, x: Tensor, weights: Tensor) -> Any:
    """The int32 accumulators."""
    sums = tf.raw_ops.UniformQuantizedDot(
        lhs=_marked(rows), rhs=_marked(columns), **_accumulation(x, weights, channel_axis=1)
    )
    return tf.bitcast(sums, tf.int32)


def _accumulation(x: Tensor, weights: Tensor, channel_axis: int) -> dict[str, Any]:
    """Scales of 1 leave the sums as they are, so that the bias can join them before the one rescale."""
    zero_points = tf.constant(weights.zero_point, tf.int32)
    return {
        "lhs_scales": 1.0,
        "lhs_zero_points": x.zero_point,
        "rhs_scales": tf.ones(zero_points.shape),
        "rhs_zero_points": zero_points,
        "rhs_quantization_axis": channel_axis if zero_points.ndim else -1,
        "output_scales": 1.0,
        "output_zero_points": 0,
        "Tout": tf.qint32,
        **_range("lhs_", "int8"),
        **_range("rhs_", "int8"),
        **_range("output_", "int32"),
    }


def _marked(values: Any) -> Any:
    return tf.bitcast(values, _TYPES[values.dtype.name])


def _range(prefix: str, dtype: str) -> dict[str, int]:
    low, high = map(int, DTYPES[dtype].bounds)
    return {f"{prefix}quantization_min_val": low, f"{prefix}quantization_max_val": high}
