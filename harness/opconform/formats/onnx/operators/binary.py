"""Comparisons, logic, quotients, powers and further sums."""

from opconform.core.case import Case
from opconform.formats.onnx.builder import Builder
from opconform.formats.onnx.entry import require_unquantized, single_node, with_activation

_EQUAL = single_node("Equal", quantized="dequantized")


def _select(graph: Builder, case: Case, condition: str) -> str:
    if case.attrs["broadcasting"] != "numpy":
        raise NotImplementedError("ONNX's Where broadcasts only as numpy does")
    return graph.node("Where", condition, graph.operand(1), graph.operand(2))


def _squared_difference(graph: Builder, case: Case, a: str) -> str:
    require_unquantized(case)
    difference = graph.node("Sub", a, graph.operand(1))
    return graph.node("Mul", difference, difference)


def _floor_mod(graph: Builder, case: Case, a: str) -> str:
    if case.output.is_float:
        raise NotImplementedError("ONNX's Mod of floats has the sign of the dividend")
    return graph.node("Mod", a, graph.operand(1))


ONNX = {
    "less_equal": single_node("LessOrEqual", quantized="dequantized"),
    "greater": single_node("Greater", quantized="dequantized"),
    "greater_equal": single_node("GreaterOrEqual", quantized="dequantized"),
    "equal": _EQUAL,
    "not_equal": lambda graph, case, a: graph.node("Not", *_EQUAL(graph, case, a)),
    "logical_and": single_node("And"),
    "logical_or": single_node("Or"),
    "select": _select,
    "squared_difference": _squared_difference,
    "div": with_activation(single_node("Div")),
    "floor_mod": _floor_mod,
    "add_n": single_node("Sum"),
    "pow": single_node("Pow"),
}
