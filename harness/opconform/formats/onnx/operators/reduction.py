"""Operators that sum along axes."""

from dataclasses import replace

from opconform.core.case import Case
from opconform.formats.onnx.builder import MICROSOFT, Builder, require_8_bits


def _softmax(graph: Builder, case: Case, x: str) -> str:
    given, y, beta = case.inputs[0], case.output, case.attrs["beta"]
    if not given.is_float:
        require_8_bits("QLinearSoftmax", given, y)
        scaled = replace(given, scale=float(given.scales[0]) * beta)
        inputs = (x, *graph.quantization(scaled), *graph.quantization(y))
        return graph.node("QLinearSoftmax", *inputs, domain=MICROSOFT, axis=-1, opset=graph.opset)
    if beta != 1:  # the maximum goes first, or rounding the products would spoil their differences
        x = graph.node("Mul", graph.node("Sub", x, _row_maximum(graph, x)), graph.constant(beta, given.dtype))
    return graph.node("Softmax", x, axis=-1)


def _row_maximum(graph: Builder, x: str) -> str:
    if graph.opset < 18:
        return graph.node("ReduceMax", x, axes=[-1])
    return graph.node("ReduceMax", x, graph.constant([-1], "int64"))


ONNX = {"softmax": _softmax}
