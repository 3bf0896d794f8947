"""Operators that only move values, or give a shape."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Shape, Tensor
from opconform.formats.graph import LeftOut, View
from opconform.formats.onnx.nodes import Form, NodeReader, Reader, rearranged

TO_CHANNELS_LAST, TO_CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)


def _moved(op: str, *inputs: Tensor, shape: Sequence[int] | None = None, **attributes: Any) -> Form:
    return Form(op, inputs, attributes, {} if shape is None else {"shape": tuple(shape)}, takes_scales=True)


def _reshaped(x: Tensor, shape: Sequence[int]) -> Form:
    """numpy works out a length of -1, on an array that takes no memory."""
    return _moved("reshape", x, shape=np.broadcast_to(False, x.size).reshape(shape).shape)


def _reshape(node: NodeReader) -> Form:
    x, keeps_zeros = node.x, node.attribute("allowzero", 0)
    return _reshaped(x, [n if n or keeps_zeros else x.shape[axis] for axis, n in enumerate(node.parameter(1, "shape"))])


def _flatten(node: NodeReader) -> Form:
    return _reshaped(node.x, (math.prod(node.x.shape[: node.attribute("axis", 1)]), -1))


def _dropout(node: NodeReader) -> Form:
    node.ignore("ratio", "seed", "is_test")
    if any(node.parameter(2, "training_mode", 0)):
        raise LeftOut("it drops values at random, as in training")
    return _reshaped(node.x, node.x.shape)


def _squeeze(node: NodeReader) -> Form:
    return _moved("squeeze", node.x, axes=tuple(node.parameter(1, "axes", ())))


def _unsqueeze(node: NodeReader) -> Form:
    x, axes = node.x, node.parameter(1, "axes")
    if len(axes) == 1:
        return _moved("expand_dims", x, axis=axes[0])
    return _reshaped(x, np.expand_dims(np.broadcast_to(False, x.shape), axes).shape)


def _transpose(node: NodeReader) -> Form:
    return _moved("transpose", node.x, perm=node.attribute("perm", tuple(reversed(range(len(node.x.shape))))))


def _concat(node: NodeReader) -> Form:
    parts = [node.tensor(place) for place in range(len(node.node.slots)) if not node.is_empty(place)]
    return _moved("concatenation", *parts or [node.x], axis=node.attribute("axis"))


def _split(node: NodeReader) -> Form:
    x, axis, count = node.x, node.attribute("axis", 0), len(node.node.result_slots)
    node.require("num_outputs", count)
    longest = -(-x.shape[axis] // count)
    sizes = node.parameter(1, "split", [longest] * (count - 1) + [x.shape[axis] - longest * (count - 1)])
    return _moved("split_v", x, axis=axis, sizes=tuple(sizes))


def _slice(node: NodeReader) -> Form:
    x, starts, ends = node.x, node.parameter(1, "starts"), node.parameter(2, "ends")
    axes, steps = node.parameter(3, "axes", range(len(starts))), node.parameter(4, "steps", [1] * len(starts))
    bounds = [(0, size, 1) for size in x.shape]
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        size = x.shape[axis]
        # Going backwards, a start before the first element is the first, where Python would take nothing.
        first, past, step = slice(max(start, -size), end, max(min(step, size), -size)).indices(size)
        bounds[axis] = first, past if past >= 0 else -size - 1, step
    return _moved("strided_slice", x, **dict(zip(("begin", "end", "strides"), zip(*bounds, strict=True), strict=True)))


def _pad(node: NodeReader) -> Form:
    x, amounts, mode = node.x, node.parameter(1, "pads"), node.attribute("mode", "constant")
    axes, pads = node.parameter(3, "axes", range(len(x.shape))), [(0, 0)] * len(x.shape)
    for axis, before, after in zip(axes, amounts[: len(axes)], amounts[len(axes) :], strict=True):
        pads[axis] = before, after
    (value,) = node.parameter(2, "value", 0) or [0]
    if mode != "constant":
        return _moved("pad", x, pads=tuple(pads), mode=mode)
    if x.is_quantized and value:
        raise LeftOut("it pads quantized values with another value than 0")
    return _moved("pad", x, pads=tuple(pads), **({"mode": "constant", "value": value} if value else {}))


def _from_first(indices: Tensor, lengths: int | Shape) -> Tensor:
    """ONNX counts a negative index from the end."""
    if indices.data is None:
        return indices
    return rearranged(
        indices, np.where(indices.values < 0, indices.values + lengths, indices.values).astype(indices.dtype)
    )


def _gather(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        x, axis = node.x, node.attribute("axis", 0)
        return _moved(op, x, _from_first(node.tensor(1), x.shape[axis]), axis=axis)

    return read


def _by_rows_of_indices(op: str, attribute: str, usual: Any) -> Reader:
    def read(node: NodeReader) -> Form:
        node.require(attribute, usual)
        x, indices, *updates = node.tensors()
        return _moved(op, x, _from_first(indices, x.shape[: indices.shape[-1]]), *updates)

    return read


def _expand(node: NodeReader) -> Form:
    return _moved("broadcast_to", node.x, shape=np.broadcast_shapes(node.x.shape, tuple(node.parameter(1, "shape"))))


def _constant_of_shape(node: NodeReader) -> Form:
    value = np.reshape(node.attribute("value", np.float32(0)), ())
    if value.dtype.name not in DTYPES:
        raise LeftOut(f"opconform reads no {value.dtype} tensors")
    return _moved("fill", Tensor(value.dtype.name, (), np.asarray(value)), shape=node.parameter(0, "shape"))


def _blocks(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        node.require("mode", "DCR")
        x = rearranged(node.x, node.x.values.transpose(TO_CHANNELS_LAST))
        return _moved(op, x, block_size=node.attribute("blocksize"))._replace(views=[View(0, TO_CHANNELS_FIRST)])

    return read


ONNX_READERS: dict[str, Reader] = {
    "Reshape": _reshape,
    "Flatten": _flatten,
    "Identity": lambda node: _reshaped(node.x, node.x.shape),
    "Dropout": _dropout,
    "Squeeze": _squeeze,
    "Unsqueeze": _unsqueeze,
    "Transpose": _transpose,
    "Concat": _concat,
    "Split": _split,
    "Slice": _slice,
    "Pad": _pad,
    "Gather": _gather("gather"),
    "GatherElements": _gather("gather_elements"),
    "GatherND": _by_rows_of_indices("gather_nd", "batch_dims", 0),
    "ScatterND": _by_rows_of_indices("scatter_nd", "reduction", "none"),
    "Expand": _expand,
    "Tile": lambda node: _moved("tile", node.x, multiples=tuple(node.parameter(1, "repeats"))),
    "ConstantOfShape": _constant_of_shape,
    "Shape": lambda node: Form("shape", [node.x], output={"dtype": "int64"}),
    "DepthToSpace": _blocks("depth_to_space"),
    "SpaceToDepth": _blocks("space_to_depth"),
}
