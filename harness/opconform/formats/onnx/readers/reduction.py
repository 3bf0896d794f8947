"""Operators that work along axes, and the normalizations."""

import math

import numpy as np

from opconform.formats.graph import LeftOut, View
from opconform.formats.onnx.nodes import Form, NodeReader, Reader, rearranged

_REDUCTIONS = {"Mean": "mean", "Sum": "sum", "Prod": "reduce_prod", "Max": "reduce_max", "Min": "reduce_min"}


def _reduction(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        x, axes, keep_dims = node.x, node.parameter(1, "axes", ()), bool(node.attribute("keepdims", 1))
        if (node.attribute("noop_with_empty_axes", 0) or not x.shape) and not axes:
            return Form("reshape", [x], output={"shape": x.shape})
        return Form(op, [x], {"axes": tuple(axes or range(len(x.shape))), "keep_dims": keep_dims})

    return read


def _search(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        node.require("select_last_index", 0)
        x, axis = node.x, node.attribute("axis", 0)
        kept = tuple(1 if each == axis % len(x.shape) else n for each, n in enumerate(x.shape))
        return Form(
            op,
            [x],
            {"axis": axis},
            {"dtype": "int64"},
            [View(0, None, kept if node.attribute("keepdims", 1) else None)],
        )

    return read


def _cumsum(node: NodeReader) -> Form:
    (axis,), flags = (
        node.parameter(1, "axis"),
        {name: bool(node.attribute(name, 0)) for name in ("exclusive", "reverse")},
    )
    return Form("cumsum", [node.x], {"axis": axis, **flags})


def _softmax(op: str, on_any_axis: str = "") -> Reader:
    def read(node: NodeReader) -> Form:
        x, flattens = node.x, node.attribute("opset", node.node.opset) < 13  # QLinearSoftmax names its own
        axis = node.attribute("axis", 1 if flattens and not node.is_quantized else -1)
        if range(len(x.shape))[axis] == len(x.shape) - 1:
            return Form(op, [x], takes_scales=op == "softmax")
        if flattens:  # all axes from this one count as one
            rows = rearranged(x, x.values.reshape(math.prod(x.shape[:axis]), -1))
            return Form(op, [rows], views=[View(0, None, x.shape)], takes_scales=op == "softmax")
        if not on_any_axis:
            raise LeftOut(f"opconform's {op} takes only the last axis")
        return Form(on_any_axis, [x], {"axis": axis})

    return read


def _by_channel(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        node.ignore("momentum", "is_test")
        node.require("training_mode", 0)
        node.require("spatial", 1)
        return Form(op, node.tensors(), {"epsilon": node.attribute("epsilon", 1e-5)})

    return read


def _over_last_axes(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        node.require("stash_type", 1)
        x, axis = node.x, node.attribute("axis", -1)
        given = filter(None, map(node.optional, (1, 2)))
        parameters = (rearranged(each, np.broadcast_to(each.values, x.shape[axis:])) for each in given)
        return Form(op, [x, *parameters], {"axis": axis, "epsilon": node.attribute("epsilon", 1e-5)})

    return read


ONNX_READERS: dict[str, Reader] = {
    **{f"Reduce{name}": _reduction(op) for name, op in _REDUCTIONS.items()},
    "ArgMax": _search("arg_max"),
    "ArgMin": _search("arg_min"),
    "CumSum": _cumsum,
    "Softmax": _softmax("softmax", "axis_softmax"),
    "LogSoftmax": _softmax("log_softmax"),
    "BatchNormalization": _by_channel("batch_normalization"),
    "InstanceNormalization": _by_channel("instance_normalization"),
    "LayerNormalization": _over_last_axes("layer_normalization"),
    "RMSNormalization": _over_last_axes("rms_normalization"),
    "SimplifiedLayerNormalization": _over_last_axes("rms_normalization"),
}
