"""Pools, and the geometry that they share with convolutions."""

from dataclasses import replace
from typing import Any

from opconform.core.tensor import CHANNELS_FIRST, CHANNELS_LAST, Tensor
from opconform.formats.graph import LeftOut
from opconform.formats.onnx.nodes import Form, NodeReader, Reader

_PADDINGS = {"SAME_UPPER": "same", "SAME_LOWER": "same_lower", "VALID": "valid"}


def feature_map(node: NodeReader) -> Tensor:
    """Give the first input its layout. onnxruntime's quantized pools may have the channels last."""
    x, layouts = node.x, CHANNELS_LAST if node.attribute("channels_last", 0) else CHANNELS_FIRST
    if len(x.shape) not in layouts:
        raise LeftOut("opconform's windows have 1 to 3 spatial axes")
    return replace(x, layout=layouts[len(x.shape)])


def geometry(node: NodeReader) -> dict[str, Any]:
    node.require("auto_pad", "NOTSET", "", *_PADDINGS)
    count = len(node.x.shape) - 2
    pads = node.attribute("pads", (0,) * 2 * count)
    return {
        "stride": node.attribute("strides", 1),
        "dilation": node.attribute("dilations", 1),
        "padding": _PADDINGS.get(node.attribute("auto_pad", "")) or tuple(zip(pads[:count], pads[count:], strict=True)),
    }


def _pool(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        node.ignore("storage_order")  # of the indices
        attributes = {**geometry(node), "kernel": node.attribute("kernel_shape")}
        if node.attribute("ceil_mode", 0) and not isinstance(attributes["padding"], str):
            attributes["rounding"] = "ceil_trim"
        if node.attribute("count_include_pad", 0):
            attributes["pad_mode"] = "zero"
        return Form(op, [feature_map(node)], attributes, takes_scales=True)

    return read


def _global_pool(op: str) -> Reader:
    def read(node: NodeReader) -> Form:
        x = feature_map(node)
        return Form(op, [x], {"kernel": x.spatial}, takes_scales=True)

    return read


ONNX_READERS = {
    "MaxPool": _pool("max_pool"),
    "AveragePool": _pool("avg_pool"),
    "GlobalMaxPool": _global_pool("max_pool"),
    "GlobalAveragePool": _global_pool("avg_pool"),
}
