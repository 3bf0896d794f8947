"""Quantized operators as today's quantizers write them: a float node between DequantizeLinear and QuantizeLinear."""

from dataclasses import replace
from typing import Any

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.formats.onnx import entries
from opconform.formats.onnx.builder import Builder, require_8_bits
from opconform.formats.onnx.entry import with_activation
from opconform.formats.onnx.operators.window import channels_first, geometry
from opconform.ops.via_float import dequantized
from opconform.ops.weighted import filters
from opconform.ops.weighted.conv import depthwise_filter

_WITHOUT_QUANTIZED_NODE = (
    *("abs", "div", "elu", "exp", "gelu", "hard_swish", "l2_normalization", "log", "log_softmax", "logistic"),
    *("maximum", "mean", "minimum", "prelu", "relu", "relu6", "rsqrt", "sqrt", "squared_difference", "sum", "tanh"),
)


def _float_entry(graph: Builder, case: Case, x: str) -> str:
    graph.dequantizes = True
    written = entries()[case.op](graph, ops.unactivated(dequantized(case)), graph.operand(0))
    return graph.quantize(written if isinstance(written, str) else written[0], case.output)


def _layer(graph: Builder, case: Case, node: str, x: str, weights: Array, **attrs: Any) -> str:
    """The weights have their output channels on axis 0."""
    given, stored, *bias = case.inputs
    require_8_bits(f"a quantized {node}", given, stored)
    scale = tuple((given.scales * stored.scales).tolist())
    biases = (replace(b, scale=scale if len(scale) > 1 else scale[0]) for b in bias)
    constants = (
        graph.dequantize(graph.constant(each.values, each.dtype), each)
        for each in (stored.with_values(weights), *biases)
    )
    return graph.quantize(graph.node(node, graph.dequantize(x, given), *constants, **attrs), case.output)


def _convolve(graph: Builder, case: Case, x: str, oihw: Array) -> str:
    x, attrs = geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "zero")
    return _layer(graph, case, "Conv", x, oihw, group=case.inputs[0].channels // oihw.shape[1], **attrs)


def _conv(graph: Builder, case: Case, x: str) -> str:
    return _convolve(graph, case, x, filters.in_layout(case.inputs[1], "OIHW"))


def _depthwise_conv(graph: Builder, case: Case, x: str) -> str:
    return _convolve(graph, case, x, depthwise_filter(case).values("CMHW").reshape(-1, 1, *case.inputs[1].spatial))


def _fully_connected(graph: Builder, case: Case, x: str) -> str:
    weights = case.inputs[1].values
    y = _layer(graph, case, "Gemm", graph.reshape(x, (-1, weights.shape[1])), weights, transB=1)
    return graph.reshape(y, case.output.shape)


QDQ = {
    **dict.fromkeys(_WITHOUT_QUANTIZED_NODE, with_activation(_float_entry)),
    "conv": with_activation(channels_first(_conv)),
    "depthwise_conv": with_activation(channels_first(_depthwise_conv)),
    "fully_connected": with_activation(_fully_connected),
}
