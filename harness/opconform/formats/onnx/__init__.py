"""A case as an .onnx model: the operator, and around it the nodes that give it the case's layout and attributes.

It goes by the table `ONNX`, whose entries are in `operators/` and in plugins. `entry.py` explains them.
"""

import importlib.util
from collections.abc import Mapping
from pathlib import Path

from opconform import registry
from opconform.core.case import Case
from opconform.errors import not_installed
from opconform.formats import Model, require_constant, require_scales_suffice
from opconform.formats.graph import Graph
from opconform.formats.onnx.builder import Builder
from opconform.formats.onnx.entry import Entry, single_node, with_activation

__all__ = ["DEFAULT_OPSET", "LEAST_OPSET", "Builder", "require_onnx", "single_node", "to_model", "with_activation"]

LEAST_OPSET = 13
DEFAULT_OPSET = 22  # the first that says which windows `ceil_mode` drops


def to_model(case: Case, opset: int = DEFAULT_OPSET, *, qdq: bool = False) -> Model:
    """Write a case as a model. Raises `NotImplementedError`, with the reason, where ONNX has no such operator.

    With `qdq`, the quantized operators of `qdq.py` are float nodes between DequantizeLinear and QuantizeLinear.
    """
    require_onnx()
    from opconform.formats.onnx.qdq import QDQ
    from opconform.formats.onnx.writer import write_model

    if case.op not in entries():
        raise NotImplementedError(f"opconform does not write {case.op} as ONNX")
    require_constant(["int4", "bfloat16"], case, "ONNX")
    require_scales_suffice(case, "ONNX")
    graph = Builder(opset, case.operands)
    entry = QDQ[case.op] if qdq and case.op in QDQ and case.output.is_quantized else entries()[case.op]
    written = entry(graph, case, graph.operand(0))
    names = [written] if isinstance(written, str) else written
    if len(names) != len(case.outputs):
        raise ValueError(f"ONNX['{case.op}'] gives {len(names)} outputs, and the case has {len(case.outputs)}")
    content = write_model(graph, list(zip(names, case.outputs, strict=True)))
    return Model(content, [values.copy() for values in graph.inputs.values()])


@registry.table
def entries() -> Mapping[str, Entry]:
    return registry.registered_by_name("opconform.formats.onnx.operators", "ONNX", "an ONNX entry for")


def require_onnx() -> None:
    if importlib.util.find_spec("onnx") is None:
        raise not_installed("onnx", extra="onnx")


def read_model(content: bytes, folder: Path) -> Graph:
    """Read a model whose external data is in this folder. Raises `BadModel`."""
    require_onnx()
    from opconform.formats.onnx.reader import read_graph

    return read_graph(content, folder)
