"""Operators that work along axes."""

from collections.abc import Sequence
from dataclasses import replace

from opconform.core.case import Case
from opconform.formats.onnx.builder import MICROSOFT, Builder, require_8_bits
from opconform.formats.onnx.entry import Entry, require_unquantized, single_node
from opconform.formats.onnx.operators.unary import TYPE_CODES
from opconform.ops.reduction import reduced_axes
from opconform.ops.reduction.normalization import LEAST_NORM


def _softmax(graph: Builder, case: Case, x: str) -> str:
    given, y, beta = case.inputs[0], case.output, case.attrs["beta"]
    if not given.is_float:
        require_8_bits("QLinearSoftmax", given, y)
        scaled = replace(given, scale=float(given.scales[0]) * beta)
        inputs = (x, *graph.quantization(scaled), *graph.quantization(y))
        return graph.node("QLinearSoftmax", *inputs, domain=MICROSOFT, axis=-1, opset=graph.opset)
    if beta != 1 and given.dtype != "float32":  # the products would be rounded to that type
        raise NotImplementedError(f"ONNX has no beta for a softmax of {given.dtype}")
    if beta != 1:  # the maximum goes first, or rounding the products would spoil their differences
        x = graph.node(
            "Mul", graph.node("Sub", x, _reduce(graph, "ReduceMax", x, [-1])), graph.constant(beta, given.dtype)
        )
    return graph.node("Softmax", x, axis=-1)


def _reduce(graph: Builder, op: str, x: str, axes: Sequence[int], *, keep_dims: bool = True) -> str:
    """The axes were an attribute before they became an input."""
    if graph.opset < 18 and op != "ReduceSum":
        return graph.node(op, x, axes=list(axes), keepdims=int(keep_dims))
    return graph.node(op, x, graph.constant(axes, "int64"), keepdims=int(keep_dims))


def _reduction(op: str, *, on_stored: bool = False) -> Entry:
    """`on_stored` says that the node is right on the stored values of a quantized tensor."""

    def build(graph: Builder, case: Case, x: str) -> str:
        if not on_stored:
            require_unquantized(case)
        if case.output.dtype == "bool":
            graph.require_opset(20, f"{op} of bool")
        axes = case.attrs["axes"]
        is_unique = len(axes) == len(reduced_axes(case))
        return _reduce(graph, op, x, axes if is_unique else reduced_axes(case), keep_dims=case.attrs["keep_dims"])

    return build


def _as_indices(graph: Builder, indices: str, dtype: str) -> str:
    """ONNX's indices are int64."""
    return indices if dtype == "int64" else graph.node("Cast", indices, to=TYPE_CODES.get(dtype, 0))


def _search(op: str) -> Entry:
    def build(graph: Builder, case: Case, x: str) -> str:
        return _as_indices(graph, graph.node(op, x, axis=case.attrs["axis"], keepdims=0), case.output.dtype)

    return build


def _top_k(graph: Builder, case: Case, x: str) -> list[str]:
    values, indices = graph.node_with_outputs(2, "TopK", x, graph.constant([case.attrs["k"]], "int64"))
    return [values, _as_indices(graph, indices, case.outputs[1].dtype)]


def _cumsum(graph: Builder, case: Case, x: str) -> str:
    require_unquantized(case)
    flags = {name: int(case.attrs[name]) for name in ("exclusive", "reverse")}
    return graph.node("CumSum", x, graph.constant(case.attrs["axis"], "int32"), domain="", **flags)


def _l2_normalization(graph: Builder, case: Case, x: str) -> str:
    """LpNormalization has no least norm."""
    require_unquantized(case)
    norm = _reduce(graph, "ReduceL2", x, [-1])
    return graph.node("Div", x, graph.node("Max", norm, graph.constant(LEAST_NORM, case.output.dtype)))


def _log_softmax(graph: Builder, case: Case, x: str) -> str:
    require_unquantized(case)
    return graph.node("LogSoftmax", x, axis=-1)


ONNX = {
    "softmax": _softmax,
    "axis_softmax": single_node("Softmax", {"axis": "axis"}),
    "mean": _reduction("ReduceMean"),
    "sum": _reduction("ReduceSum"),
    "reduce_prod": _reduction("ReduceProd"),
    "reduce_max": _reduction("ReduceMax", on_stored=True),
    "reduce_min": _reduction("ReduceMin", on_stored=True),
    "reduce_all": _reduction("ReduceMin"),
    "arg_max": _search("ArgMax"),
    "arg_min": _search("ArgMin"),
    "top_k": _top_k,
    "cumsum": _cumsum,
    "l2_normalization": _l2_normalization,
    "log_softmax": _log_softmax,
}
