"""Functions of one operand, cast and prelu. ONNX has no quantized form of any."""

from opconform.core.case import Case
from opconform.formats.onnx.builder import Builder
from opconform.formats.onnx.entry import require_unquantized, single_node

TYPE_CODES = {  # of TensorProto.DataType
    "float32": 1,
    "uint8": 2,
    "int8": 3,
    "int16": 5,
    "int32": 6,
    "int64": 7,
    "bool": 9,
    "float16": 10,
    "bfloat16": 16,
}
_CAPITALIZED = (
    "sqrt",
    "log",
    "exp",
    "sin",
    "cos",
    "elu",
    "abs",
    "neg",
    "floor",
    "ceil",
    "round",
    "erf",
    "softplus",
    "reciprocal",
)


def cast(graph: Builder, case: Case, x: str) -> str:
    return graph.node("Cast", x, to=TYPE_CODES[case.output.dtype])


def _rsqrt(graph: Builder, case: Case, x: str) -> str:
    require_unquantized(case)
    return graph.node("Reciprocal", graph.node("Sqrt", x))


def _clip(graph: Builder, case: Case, x: str) -> str:
    return graph.node("Clip", x, *(graph.constant(case.attrs[end], "float32") for end in ("low", "high")))


def _gelu(graph: Builder, case: Case, x: str) -> str:
    require_unquantized(case)
    graph.require_opset(20, "Gelu")
    return graph.node("Gelu", x, approximate="tanh" if case.attrs["approximate"] else "none")


ONNX = {
    **{op: single_node(op.capitalize()) for op in _CAPITALIZED},
    "hard_sigmoid": single_node("HardSigmoid", {"alpha": "alpha", "beta": "beta"}),
    "clip": _clip,
    "prelu": single_node("PRelu"),
    "cast": cast,
    "rsqrt": _rsqrt,
    "square": single_node("Mul", operands=(0, 0)),
    "gelu": _gelu,
    "logical_not": single_node("Not"),
}
