"""Convolutions and matrix products. Weights and biases are always constants."""

from typing import Any

from opconform.core.case import Case
from opconform.core.tensor import Tensor, for_rank
from opconform.formats.onnx.builder import Builder, require_8_bits
from opconform.formats.onnx.entry import require_unquantized, with_activation
from opconform.formats.onnx.operators.window import channels_first, geometry
from opconform.ops.weighted.conv import depthwise_filter
from opconform.ops.weighted.dynamic import is_dynamic
from opconform.ops.weighted.transpose_conv import spreads_of


def _filter(graph: Builder, weights: Tensor, layout: str) -> str:
    """Add the filter in this layout, or in its like for the filter's rank."""
    stored = graph.constant(weights.values, weights.dtype)
    return graph.transpose(stored, weights.layout or "", for_rank(layout, len(weights.shape)))


def _conv(graph: Builder, case: Case, x: str) -> str:
    given, weights = case.inputs[:2]
    oihw = _filter(graph, weights, "OIHW")
    x, attrs = geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "zero")
    return _convolve(graph, case, x, oihw, group=given.channels // weights.extent("I"), **attrs)


def _depthwise_conv(graph: Builder, case: Case, x: str) -> str:
    weights, axes = case.inputs[1], depthwise_filter(case)
    # With C and M merged, each depthwise layout is one of a convolution whose I is 1.
    layout = (weights.layout or "").replace("1", "I").replace("WCM", "WIO").replace("CM", "OI")
    extents = {"O": axes.depth * axes.multiplier, "I": 1, "H": axes.height, "W": axes.width}
    merged = graph.constant(weights.values.reshape([extents[axis] for axis in layout]), weights.dtype)
    oihw = graph.transpose(merged, layout, for_rank("OIHW", len(layout)))
    x, attrs = geometry(graph, case, x, own_padding=case.attrs["pad_mode"] == "zero")
    return _convolve(graph, case, x, oihw, group=axes.depth, **attrs)


def _transpose_conv(graph: Builder, case: Case, x: str) -> str:
    require_unquantized(case)
    _, weights, *bias = case.inputs
    spreads = spreads_of(case)
    befores, afters = zip(*(each.window.padding for each in spreads), strict=True)
    return graph.node(
        "ConvTranspose",
        x,
        _filter(graph, weights, "IOHW"),
        *(graph.constant(tensor.values, tensor.dtype) for tensor in bias),
        strides=list(case.attrs["stride"]),
        dilations=list(case.attrs["dilation"]),
        pads=[*befores, *afters],
        output_padding=[each.output_padding for each in spreads],
    )


def _require_static(case: Case) -> None:
    if is_dynamic(case):
        raise NotImplementedError(f"opconform does not write dynamic-range {case.op} as ONNX")


def _convolve(graph: Builder, case: Case, x: str, oihw: str, **attrs: Any) -> str:
    given, weights, *rest = case.inputs
    _require_static(case)
    bias = [graph.constant(tensor.values, tensor.dtype) for tensor in rest]
    if given.is_float:
        return graph.node("Conv", x, oihw, *bias, **attrs)
    require_8_bits("QLinearConv", given, weights)
    operands = (x, *graph.quantization(given), oihw, *graph.quantization(weights))
    return graph.node("QLinearConv", *operands, *graph.quantization(case.output), *bias, **attrs)


def _fully_connected(graph: Builder, case: Case, x: str) -> str:
    given, weights, *bias = case.inputs
    _require_static(case)
    if given.is_float:
        constants = (graph.constant(tensor.values, tensor.dtype) for tensor in (weights, *bias))
        y = graph.node("Gemm", graph.reshape(x, (-1, weights.shape[1])), *constants, transB=1)
    else:  # QLinearMatMul has no bias, so each row is an image of one pixel
        pixels = graph.reshape(x, (-1, weights.shape[1], 1, 1))
        y = _convolve(graph, case, pixels, graph.constant(weights.values[..., None, None], weights.dtype))
    return graph.reshape(y, case.output.shape)


def _batch_matmul(graph: Builder, case: Case, x: str) -> str:
    def operand(place: int, attribute: str) -> str:
        name, rank = graph.operand(place), len(case.inputs[place].shape)
        perm = [*range(rank - 2), rank - 1, rank - 2]
        return graph.node("Transpose", name, perm=perm) if case.attrs[attribute] else name

    _require_static(case)
    (a, b), left, right = case.inputs, operand(0, "transpose_a"), operand(1, "transpose_b")
    if a.is_float:
        return graph.node("MatMul", left, right)
    require_8_bits("QLinearMatMul", a)
    operands = (left, *graph.quantization(a), right, *graph.quantization(b))
    return graph.node("QLinearMatMul", *operands, *graph.quantization(case.output))


ONNX = {
    "conv": with_activation(channels_first(_conv)),
    "depthwise_conv": with_activation(channels_first(_depthwise_conv)),
    "transpose_conv": with_activation(channels_first(_transpose_conv)),
    "fully_connected": with_activation(_fully_connected),
    "batch_matmul": _batch_matmul,
}
