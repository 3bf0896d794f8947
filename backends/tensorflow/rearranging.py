"""Operators that stack, cut, repeat, look up or rearrange values, and those that give a shape."""

from typing import Any

import tensorflow as tf

from opconform.backends.tensorflow.support import require
from opconform.core.case import Case


def _space_to_batch(case: Case, x: Any) -> Any:
    is_padded = any(map(any, case.attrs["pads"]))
    require(not (is_padded and case.inputs[0].zero_point), "space_to_batch_nd that pads with a zero point")
    return tf.space_to_batch_nd(x, case.attrs["block_shape"], case.attrs["pads"])


def _embedding_lookup(case: Case, indices: Any, table: Any) -> Any:
    require(case.output.dtype == case.inputs[1].dtype, "lookup that dequantizes")
    return tf.nn.embedding_lookup(table, indices)


def _in_blocks(op: Any, case: Case, x: Any) -> Any:
    require(case.attrs["block_size"] > 1, f"{case.op} with blocks of one pixel")
    return op(x, case.attrs["block_size"])


def _shape(case: Case) -> Any:
    return tf.constant(case.output.shape, tf.int32)


TENSORFLOW = {
    "split_v": lambda case, x: tf.split(x, list(case.attrs["sizes"]), case.attrs["axis"]),
    "pack": lambda case, *inputs: tf.raw_ops.Pack(values=inputs, axis=case.attrs["axis"]),
    "unpack": lambda case, x: tf.unstack(x, axis=case.attrs["axis"]),
    "expand_dims": lambda case, x: tf.expand_dims(x, case.attrs["axis"]),
    "squeeze": lambda case, x: tf.raw_ops.Squeeze(input=x, axis=case.attrs["axes"]),
    "slice": lambda case, x: tf.slice(x, case.attrs["begin"], case.attrs["sizes"]),
    "reverse": lambda case, x: tf.reverse(x, case.attrs["axes"]),
    "space_to_depth": lambda case, x: _in_blocks(tf.nn.space_to_depth, case, x),
    "depth_to_space": lambda case, x: _in_blocks(tf.nn.depth_to_space, case, x),
    "space_to_batch_nd": _space_to_batch,
    "batch_to_space_nd": lambda case, x: tf.batch_to_space(x, case.attrs["block_shape"], case.attrs["crops"]),
    "gather_nd": lambda case, x, indices: tf.raw_ops.GatherNd(params=x, indices=indices),
    "embedding_lookup": _embedding_lookup,
    "tile": lambda case, x: tf.tile(x, case.attrs["multiples"]),
    "broadcast_to": lambda case, x: tf.broadcast_to(x, _shape(case)),
    "fill": lambda case, value: tf.raw_ops.Fill(dims=_shape(case), value=value),
    "shape": lambda case, x: tf.raw_ops.Shape(input=x, out_type=case.output.dtype),
    "broadcast_args": lambda case, a, b: tf.raw_ops.BroadcastArgs(s0=a, s1=b),
}
