"""A case as an .onnx model: the operator, and around it the nodes that give it the case's layout and attributes."""

import importlib.util

from opconform.core.case import Case
from opconform.errors import not_installed
from opconform.formats import Model
from opconform.formats.onnx.operators import graph_of

LEAST_OPSET = 13
DEFAULT_OPSET = 22  # the first that says which windows `ceil_mode` drops


def to_model(case: Case, opset: int = DEFAULT_OPSET) -> Model:
    """Raises `NotImplementedError`, with the reason, where ONNX has no such operator."""
    require_onnx()
    from opconform.formats.onnx.writer import write_model

    graph = graph_of(case, opset)
    return Model(write_model(graph, case.output), [values.copy() for values in graph.inputs.values()])


def require_onnx() -> None:
    if importlib.util.find_spec("onnx") is None:
        raise not_installed("onnx", extra="onnx")
