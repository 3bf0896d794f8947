"""A graph as the bytes of an .onnx file."""

from collections.abc import Sequence

import numpy as np
from onnx import defs, helper, numpy_helper

from opconform.core.tensor import Shape, Tensor
from opconform.errors import UserError
from opconform.formats.onnx.builder import Builder


def write_model(graph: Builder, outputs: Sequence[tuple[str, Tensor]]) -> bytes:
    for node in (node for node in graph.nodes if not node.domain and not defs.has(node.op)):
        raise UserError(f"an entry of ONNX writes the node '{node.op}', which ONNX does not have")
    nodes = [
        helper.make_node(node.op, node.inputs, node.outputs, domain=node.domain, **node.attrs) for node in graph.nodes
    ]
    body = helper.make_graph(
        nodes,
        "case",
        [_declare(name, values.dtype.name, values.shape) for name, values in graph.inputs.items()],
        [_declare(name, y.dtype, y.shape) for name, y in outputs],
        [numpy_helper.from_array(values, name) for name, values in graph.constants.items()],
    )
    opsets = [helper.make_opsetid("", graph.opset)]
    ir_version = helper.find_min_ir_version_for(opsets)  # runtimes lag behind the latest, which is the default
    opsets += [helper.make_opsetid(domain, 1) for domain in sorted({node.domain for node in nodes} - {""})]
    model = helper.make_model(body, opset_imports=opsets, ir_version=ir_version, producer_name="opconform")
    content: bytes = model.SerializeToString()
    return content


def _declare(name: str, dtype: str, shape: Shape) -> object:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)
