"""A graph as the bytes of an .onnx file."""

import numpy as np
from onnx import helper, numpy_helper

from opconform.core.tensor import Shape, Tensor
from opconform.formats.onnx.graph import Graph

# ONNX itself has no quantized form of these. They are onnxruntime's, and what its quantizer writes.
_CONTRIBUTED = ("QLinearAdd", "QLinearMul", "QLinearAveragePool", "QLinearLeakyRelu", "QLinearSoftmax")
_CONTRIBUTED_DOMAIN = "com.microsoft"


def write_model(graph: Graph, output: Tensor) -> bytes:
    nodes = [
        helper.make_node(node.op, node.inputs, [node.output], domain=_domain(node.op), **node.attrs)
        for node in graph.nodes
    ]
    body = helper.make_graph(
        nodes,
        "case",
        [_declare(name, values.dtype.name, values.shape) for name, values in graph.inputs.items()],
        [_declare(graph.nodes[-1].output, output.dtype, output.shape)],
        [numpy_helper.from_array(values, name) for name, values in graph.constants.items()],
    )
    opsets = [helper.make_opsetid("", graph.opset)]
    ir_version = helper.find_min_ir_version_for(opsets)  # runtimes lag behind the latest, which is the default
    if any(node.domain for node in nodes):
        opsets.append(helper.make_opsetid(_CONTRIBUTED_DOMAIN, 1))
    model = helper.make_model(body, opset_imports=opsets, ir_version=ir_version, producer_name="opconform")
    content: bytes = model.SerializeToString()
    return content


def _domain(op: str) -> str:
    return _CONTRIBUTED_DOMAIN if op in _CONTRIBUTED else ""


def _declare(name: str, dtype: str, shape: Shape) -> object:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)
