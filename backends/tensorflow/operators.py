"""Each operator as TensorFlow ops. Whatever surrounds the main op, from transposing to clamping, is an op too.

Any module of this package may set `TENSORFLOW`. An entry takes the case and a tensor for each operand, None for one
that is absent. It returns the output, or a list of them.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import tensorflow as tf

from opconform import ops, registry
from opconform.backends.tensorflow import quantized, windows
from opconform.backends.tensorflow.support import require
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.formats import require_scales_suffice
from opconform.ops.activation import REAL_RANGES
from opconform.ops.attributes import from_first
from opconform.ops.reduction import reduced_axes

Entry = Callable[..., Any]

_NO_KERNEL = re.compile("Could not find device for node|not in the list of allowed values")


def run(case: Case) -> Array | list[Array]:
    require(case.op in _entries(), case.op)
    # A chain of ops is not the operator: whether some link of it objects says nothing about a `reject` case.
    require(ops.is_valid(case), "single op that could refuse this invalid case")
    require_scales_suffice(case, "TensorFlow")
    require(all(x.type.bits != 4 for x in case.inputs), "kernel for int4")
    operands = [None if x is None else tf.constant(x.values) for x in case.operands]
    try:
        result = _entries()[case.op](case, *operands)
    except (tf.errors.NotFoundError, tf.errors.InvalidArgumentError) as error:
        require(not _NO_KERNEL.search(error.message), f"{case.op} of {case.inputs[0].dtype}")
        raise
    return [_array(y) for y in result] if isinstance(result, list | tuple) else _array(result)


def _array(result: Any) -> Array:
    """Go through `numpy()`: a bfloat16 scalar's own conversion fails."""
    return np.asarray(result.numpy() if tf.is_tensor(result) else result)


@registry.table
def _entries() -> Mapping[str, Entry]:
    return registry.registered_by_name("opconform.backends.tensorflow", "TENSORFLOW", "a TensorFlow entry for")


def unquantized(op: Callable[..., Any]) -> Entry:
    """Make the entry of an op that takes the inputs as they are, and knows nothing of quantization."""

    def entry(case: Case, *inputs: Any) -> Any:
        _require_unquantized(case)
        return op(*inputs)

    return entry


def broadcasting(op: Callable[[Any, Any], Any], *, on_stored: bool = False) -> Entry:
    """Make the entry of a binary op. `on_stored` says that it is right on the stored values of quantized tensors."""

    def entry(case: Case, a: Any, b: Any) -> Any:
        if not on_stored:
            _require_unquantized(case)
        require(_broadcast_groups(case) <= 5, "broadcast that alternates over more than five axes")
        return op(a, b)

    return entry


def with_activation(entry: Entry) -> Entry:
    """Add the fused `activation` to an entry."""
    return lambda case, *inputs: _activate(entry(case, *inputs), case)


def _require_unquantized(case: Case) -> None:
    for x in case.inputs:
        require(not x.is_quantized, f"{case.op} of quantized {x.dtype}")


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
    require(case.inputs[0].quantization.is_per_tensor, "dequantize with several scales")
    return tf.cast(x, tf.float32) if case.inputs[0].is_float else quantized.dequantize(x, case.inputs[0])


def _leaky_relu(case: Case, x: Any) -> Any:
    require(case.output.is_float, "quantized leaky_relu")
    return tf.nn.leaky_relu(x, case.attrs["alpha"])


def _softmax(case: Case, x: Any) -> Any:
    require(case.output.is_float, "quantized softmax")
    if case.attrs["beta"] != 1:  # scaling large values before taking their differences would cost digits
        x = (x - tf.reduce_max(x, axis=-1, keepdims=True)) * case.attrs["beta"]
    return tf.nn.softmax(x)


def _mean(case: Case, x: Any) -> Any:
    require(not case.output.is_quantized, "quantized mean")
    return tf.reduce_mean(x, reduced_axes(case), keepdims=case.attrs["keep_dims"])


def _batch_matmul(case: Case, a: Any, b: Any) -> Any:
    _require_unquantized(case)
    return tf.raw_ops.BatchMatMulV2(x=a, y=b, adj_x=case.attrs["transpose_a"], adj_y=case.attrs["transpose_b"])


def _gather(case: Case, x: Any, indices: Any) -> Any:
    return tf.raw_ops.GatherV2(params=x, indices=indices, axis=case.attrs["axis"], batch_dims=case.attrs["batch_dims"])


def _strided_slice(case: Case, x: Any) -> Any:
    mask = sum({1 << axis for axis in from_first(case.attrs["shrink_axes"], case)})
    return tf.strided_slice(x, case.attrs["begin"], case.attrs["end"], case.attrs["strides"], shrink_axis_mask=mask)


def _resize_nearest(case: Case, x: Any) -> Any:
    return tf.raw_ops.ResizeNearestNeighbor(images=x, **_resize_arguments(case))


def _resize_bilinear(case: Case, x: Any) -> Any:
    require(case.output.is_float, "resize_bilinear with an integer output")
    return tf.raw_ops.ResizeBilinear(images=x, **_resize_arguments(case))


def _resize_arguments(case: Case) -> dict[str, Any]:
    placement = {name: case.attrs[name] for name in ("align_corners", "half_pixel_centers")}
    return {"size": case.attrs["output_size"], **placement}


def _activate(values: Any, case: Case) -> Any:
    y, activation = case.output, case.attrs["activation"]
    if activation == "none":
        return values
    if not isinstance(activation, str):
        return tf.clip_by_value(values, *(np.array(end, y.dtype) for end in activation))
    if y.is_float and activation in ("relu", "relu6"):
        return getattr(tf.nn, activation)(values)
    bounds = tf.constant(REAL_RANGES[activation])
    if y.is_quantized:
        far = 2**20 * float(y.scales[0])  # beyond every stored value, but within int32
        bounds = quantized.quantize(tf.clip_by_value(bounds, -far, far), replace(y, dtype="int32"))
    least, greatest = y.bounds  # as Python numbers, since no float holds the greatest int64
    low, high = (np.array(min(max(bound, least), greatest), y.dtype) for bound in bounds.numpy().tolist())
    return tf.clip_by_value(values, low, high)


TENSORFLOW = {
    "mul": with_activation(broadcasting(tf.multiply)),
    "add": with_activation(broadcasting(tf.add)),
    "sub": with_activation(broadcasting(tf.subtract)),
    "maximum": broadcasting(tf.maximum, on_stored=True),
    "minimum": broadcasting(tf.minimum, on_stored=True),
    "less": broadcasting(tf.less),
    "pad": windows.pad,
    "max_pool": with_activation(windows.max_pool),
    "avg_pool": with_activation(windows.avg_pool),
    "l2_pool": with_activation(windows.l2_pool),
    "conv": with_activation(windows.conv),
    "depthwise_conv": with_activation(windows.depthwise_conv),
    "transpose_conv": with_activation(windows.transpose_conv),
    "fully_connected": with_activation(windows.fully_connected),
    "batch_matmul": _batch_matmul,
    "quantize": _quantize,
    "dequantize": _dequantize,
    "reshape": lambda case, x: tf.reshape(x, case.output.shape),
    "mean": _mean,
    "concatenation": lambda case, *inputs: tf.concat(inputs, case.attrs["axis"]),
    "split": lambda case, x: tf.split(x, case.attrs["num_splits"], case.attrs["axis"]),
    "gather": _gather,
    "transpose": lambda case, x: tf.transpose(x, case.attrs["perm"]),
    "strided_slice": _strided_slice,
    "resize_nearest": _resize_nearest,
    "resize_bilinear": _resize_bilinear,
    "leaky_relu": _leaky_relu,
    "softmax": _softmax,
    "relu": unquantized(tf.nn.relu),
    "relu6": unquantized(tf.nn.relu6),
    "logistic": unquantized(tf.sigmoid),
    "tanh": unquantized(tf.tanh),
}
