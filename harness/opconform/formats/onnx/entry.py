"""An entry of the table `ONNX`: a function that adds a case's nodes to a graph.

    ONNX = {"minimum": single_node("Min", quantized="stored")}

It gets the graph, the case and the name of the first input, and returns the name of the output, or a list of names.
`graph.operand(place)` gives the other inputs. It raises `NotImplementedError` for what ONNX lacks.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.core.case import Case
from opconform.formats.onnx.builder import Builder

Entry = Callable[[Builder, Case, str], str | Sequence[str]]
OneOutput = Callable[[Builder, Case, str], str]


def single_node(
    op: str,
    attributes: Mapping[str, str] | None = None,
    *,
    operands: Sequence[int] | None = None,
    quantized: Literal["stored", "dequantized"] | None = None,
) -> Entry:
    """Make the entry of an operator that is one ONNX node.

    `attributes` gives our attribute for each of the node's. `operands` are places in our signature, in ONNX's order.
    `quantized` says how the node takes quantized tensors, if at all: as their `stored` integers, or `dequantized`
    between DequantizeLinear and QuantizeLinear.
    """

    def build(graph: Builder, case: Case, x: str) -> Sequence[str]:
        if not quantized:
            require_unquantized(case)
        places = range(len(case.operands)) if operands is None else operands
        inputs = [graph.real_operand(place) if quantized == "dequantized" else graph.operand(place) for place in places]
        attrs = {theirs: case.attrs[ours] for theirs, ours in (attributes or {}).items()}
        names = graph.node_with_outputs(len(case.outputs), op, *inputs, **attrs)
        if quantized != "dequantized":
            return names
        return [
            graph.quantize(name, y) if y.is_quantized else name for name, y in zip(names, case.outputs, strict=True)
        ]

    return build


def with_activation(entry: Entry) -> Entry:
    """Add a Clip for the fused activation of an operator with one output."""

    def build(graph: Builder, case: Case, x: str) -> str | Sequence[str]:
        written = entry(graph, case, x)
        op = ops.operator(case.op)
        if op.activation(case) == "none":
            return written
        (y,) = [written] if isinstance(written, str) else written
        bounds = [graph.constant(bound, case.output.dtype) for bound in op.output_range(case, USUAL)]
        return graph.node("Clip", y, *bounds)

    return build


def require_unquantized(case: Case) -> None:
    if any(x.is_quantized for x in case.inputs):
        raise NotImplementedError(f"opconform does not write quantized {case.op} as ONNX")
