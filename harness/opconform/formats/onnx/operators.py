"""Each operator as ONNX nodes.

A quantized operator is its QLinear form where there is one, else DequantizeLinear, the float operator and
QuantizeLinear.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from opconform.arithmetic import USUAL
from opconform.core.case import Case
from opconform.formats.onnx import windows
from opconform.formats.onnx.graph import Graph, require_8_bits
from opconform.ops import is_valid
from opconform.ops.activation import activation_range
from opconform.ops.strided_slice import kept_indices


def graph_of(case: Case, opset: int) -> Graph:
    if case.op not in _OPERATORS:
        raise NotImplementedError(f"opconform does not write {case.op} as ONNX")
    graph = Graph(opset)
    y = _OPERATORS[case.op](graph, case, graph.operand("x", case.inputs[0]))
    if case.attrs.get("activation", "none") != "none":
        graph.node("Clip", y, *(graph.constant(end, case.output.dtype) for end in activation_range(case, USUAL)))
    return graph


def _elementwise(graph: Graph, case: Case, x: str) -> str:
    (a, b), y, op = case.inputs, case.output, case.op.capitalize()
    other = graph.operand("x2", b)
    if not a.is_quantized:
        return graph.node(op, x, other)
    if op == "Sub" or (op == "Add" and a.dtype == "int16"):
        return graph.quantize(graph.node(op, graph.dequantize(x, a), graph.dequantize(other, b)), y)
    require_8_bits(f"QLinear{op}", a)
    return graph.node(f"QLinear{op}", x, *graph.quantization(a), other, *graph.quantization(b), *graph.quantization(y))


def _pad(graph: Graph, case: Case, x: str) -> str:
    return windows.pad(graph, x, case.inputs[0], case.attrs["pads"], case.attrs["mode"], case.attrs["value"])


def _fully_connected(graph: Graph, case: Case, x: str) -> str:
    given, weights, *bias = case.inputs
    if given.is_float:
        constants = (graph.constant(tensor.values, tensor.dtype) for tensor in (weights, *bias))
        y = graph.node("Gemm", graph.reshape(x, (-1, weights.shape[1])), *constants, transB=1)
    else:  # QLinearMatMul has no bias, so each row is an image of one pixel
        pixels = graph.reshape(x, (-1, weights.shape[1], 1, 1))
        y = windows.convolve(graph, case, pixels, graph.constant(weights.values[..., None, None], weights.dtype))
    return graph.reshape(y, case.output.shape)


def _quantize(graph: Graph, case: Case, x: str) -> str:
    return graph.quantize(x if case.inputs[0].is_float else graph.dequantize(x, case.inputs[0]), case.output)


def _leaky_relu(graph: Graph, case: Case, x: str) -> str:
    given, y, alpha = case.inputs[0], case.output, float(case.attrs["alpha"])
    if given.is_float:
        return graph.node("LeakyRelu", x, alpha=alpha)
    if given.dtype == "int16":
        return graph.quantize(graph.node("LeakyRelu", graph.dequantize(x, given), alpha=alpha), y)
    return graph.node("QLinearLeakyRelu", x, *graph.quantization(given), *graph.quantization(y), alpha=alpha)


def _activation(graph: Graph, case: Case, x: str) -> str:
    given = case.inputs[0]
    if given.is_quantized:
        raise NotImplementedError(f"opconform does not write quantized {case.op} as ONNX")
    if case.op == "relu6":
        return graph.node("Clip", x, graph.constant(0, given.dtype), graph.constant(6, given.dtype))
    if case.op == "hard_swish":  # HardSwish is these two, but needs opset 14
        return graph.node("Mul", x, graph.node("HardSigmoid", x, alpha=1 / 6, beta=0.5))
    return graph.node({"relu": "Relu", "logistic": "Sigmoid", "tanh": "Tanh"}[case.op], x)


def _softmax(graph: Graph, case: Case, x: str) -> str:
    given, y, beta = case.inputs[0], case.output, case.attrs["beta"]
    if not given.is_float:
        require_8_bits("QLinearSoftmax", given, y)
        scaled = graph.quantization(replace(given, scale=float(given.scales[0]) * beta))
        return graph.node("QLinearSoftmax", x, *scaled, *graph.quantization(y), axis=-1, opset=graph.opset)
    if beta != 1:  # the maximum goes first, or rounding the products would spoil their differences
        x = graph.node("Mul", graph.node("Sub", x, _row_maximum(graph, x)), graph.constant(beta, "float32"))
    return graph.node("Softmax", x, axis=-1)


def _row_maximum(graph: Graph, x: str) -> str:
    if graph.opset < 18:
        return graph.node("ReduceMax", x, axes=[-1])
    return graph.node("ReduceMax", x, graph.constant([-1], "int64"))


def _concatenation(graph: Graph, case: Case, x: str) -> str:
    others = (graph.operand(f"x{number}", tensor) for number, tensor in enumerate(case.inputs[1:], 2))
    return graph.node("Concat", x, *others, axis=case.attrs["axis"])


def _strided_slice(graph: Graph, case: Case, x: str) -> str:
    """With indices from 0: going back, Slice clamps otherwise than Python."""
    if not is_valid(case):
        raise NotImplementedError("ONNX has no single node that could refuse this invalid slice")
    kept = kept_indices(case)
    ends = [indices.stop if indices.stop >= 0 else -(2**62) for indices in kept]
    parts = [indices.start for indices in kept], ends, range(len(kept)), [indices.step for indices in kept]
    y = graph.node("Slice", x, *(graph.constant(list(part), "int64") for part in parts))
    return graph.reshape(y, case.output.shape) if case.attrs["shrink_axes"] else y


_OPERATORS: Mapping[str, Callable[[Graph, Case, str], str]] = {
    "mul": _elementwise,
    "add": _elementwise,
    "sub": _elementwise,
    "pad": _pad,
    "max_pool": windows.channels_first(windows.max_pool),
    "avg_pool": windows.channels_first(windows.avg_pool),
    "l2_pool": windows.channels_first(windows.l2_pool),
    "conv": windows.channels_first(windows.conv),
    "depthwise_conv": windows.channels_first(windows.depthwise_conv),
    "fully_connected": _fully_connected,
    "quantize": _quantize,
    "dequantize": lambda graph, case, x: graph.dequantize(x, case.inputs[0]),
    "reshape": lambda graph, case, x: graph.reshape(x, case.output.shape),
    "concatenation": _concatenation,
    "transpose": lambda graph, case, x: graph.node("Transpose", x, perm=list(case.attrs["perm"])),
    "strided_slice": _strided_slice,
    "leaky_relu": _leaky_relu,
    "softmax": _softmax,
    **dict.fromkeys(("relu", "relu6", "logistic", "tanh", "hard_swish"), _activation),
}
