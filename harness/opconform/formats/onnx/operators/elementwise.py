"""Arithmetic, comparisons, activations and conversions."""

from opconform.core.case import Case
from opconform.core.dtypes import INTEGERS
from opconform.formats.onnx.builder import MICROSOFT, Builder, require_8_bits
from opconform.formats.onnx.entry import Entry, require_unquantized, single_node, with_activation
from opconform.formats.onnx.operators.unary import cast


def _binary(op: str, dequantized: tuple[str, ...] = ()) -> Entry:
    """Make the entry of an operator whose quantized form is a QLinear one, except for the dtypes `dequantized`."""

    def build(graph: Builder, case: Case, x: str) -> str:
        (a, b), y, other = case.inputs, case.output, graph.operand(1)
        if not a.is_quantized:
            return graph.node(op, x, other)
        if a.dtype in dequantized:
            return graph.quantize(graph.node(op, graph.dequantize(x, a), graph.dequantize(other, b)), y)
        require_8_bits(f"QLinear{op}", a)
        inputs = (x, *graph.quantization(a), other, *graph.quantization(b), *graph.quantization(y))
        return graph.node(f"QLinear{op}", *inputs, domain=MICROSOFT)

    return with_activation(build)


def _relu6(graph: Builder, case: Case, x: str) -> str:
    require_unquantized(case)
    dtype = case.inputs[0].dtype
    return graph.node("Clip", x, graph.constant(0, dtype), graph.constant(6, dtype))


def _hard_swish(graph: Builder, case: Case, x: str) -> str:
    """HardSwish is these two nodes, but needs opset 14."""
    require_unquantized(case)
    return graph.node("Mul", x, graph.node("HardSigmoid", x, alpha=1 / 6, beta=0.5))


def _leaky_relu(graph: Builder, case: Case, x: str) -> str:
    given, y, alpha = case.inputs[0], case.output, float(case.attrs["alpha"])
    if given.is_float:
        return graph.node("LeakyRelu", x, alpha=alpha)
    if given.dtype == "int16":
        return graph.quantize(graph.node("LeakyRelu", graph.dequantize(x, given), alpha=alpha), y)
    inputs = (x, *graph.quantization(given), *graph.quantization(y))
    return graph.node("QLinearLeakyRelu", *inputs, domain=MICROSOFT, alpha=alpha)


def _quantize(graph: Builder, case: Case, x: str) -> str:
    return graph.quantize(x if case.inputs[0].is_float else graph.dequantize(x, case.inputs[0]), case.output)


def _dequantize(graph: Builder, case: Case, x: str) -> str:
    return cast(graph, case, x) if case.inputs[0].is_float else graph.dequantize(x, case.inputs[0])


ONNX = {
    "add": _binary("Add", dequantized=("int16",)),
    "sub": _binary("Sub", dequantized=INTEGERS),
    "mul": _binary("Mul"),
    "maximum": single_node("Max", quantized="stored"),
    "minimum": single_node("Min", quantized="stored"),
    "less": single_node("Less", quantized="dequantized"),
    "relu": single_node("Relu"),
    "relu6": _relu6,
    "logistic": single_node("Sigmoid"),
    "tanh": single_node("Tanh"),
    "hard_swish": _hard_swish,
    "leaky_relu": _leaky_relu,
    "quantize": _quantize,
    "dequantize": _dequantize,
}
