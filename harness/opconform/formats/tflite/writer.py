"""A node as a flatbuffer, built straight from TFLite's schema: the converter is slow and picks its own quantization."""

from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.formats.tflite.operators import Node
from opconform.tensor import Tensor

SCHEMA_VERSION = 3


class AlignedBuffer:
    """Kernels read constants in place, so they need the 16-byte alignment that the generated class leaves out."""

    def __init__(self, content: bytes = b"") -> None:
        self._content = content

    def Pack(self, builder: Any) -> Any:
        if self._content:
            builder.Prep(16, len(self._content))
            data = builder.CreateByteVector(self._content)
        schema.BufferStart(builder)
        if self._content:
            schema.BufferAddData(builder, data)
        return schema.BufferEnd(builder)


def write_model(node: Node) -> bytes:
    model, graph = schema.ModelT(), schema.SubGraphT()
    model.version, model.subgraphs, model.buffers = SCHEMA_VERSION, [graph], [AlignedBuffer()]
    graph.tensors, graph.inputs, operands = [], [], []
    for x in (*node.inputs, node.output):
        operands.append(-1 if x is None else len(graph.tensors))
        if x is not None:
            graph.tensors.append(
                tensor := _tensor(x, "output" if len(operands) > len(node.inputs) else f"input{operands[-1]}")
            )
            if x.constant and x is not node.output:
                tensor.buffer = len(model.buffers)
                model.buffers.append(AlignedBuffer(x.values.tobytes()))
            elif len(operands) <= len(node.inputs):
                graph.inputs.append(operands[-1])
    graph.outputs = operands[-1:]
    graph.operators = [_operator(node, operands)]
    model.operatorCodes = [_operator_code(node.operator)]
    builder = flatbuffers.Builder(1024)
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def _tensor(x: Tensor, name: str) -> Any:
    tensor = schema.TensorT()
    tensor.name, tensor.shape, tensor.type = name, list(x.shape), getattr(schema.TensorType, x.dtype.upper())
    if x.is_quantized:
        tensor.quantization = quantization = schema.QuantizationParametersT()
        quantization.scale = x.scales.astype(np.float32)
        quantization.zeroPoint = np.zeros(len(x.scales), np.int64) + x.zero_points
        quantization.quantizedDimension = 3 if x.layout == "1HWO" else 0
    return tensor


def _operator(node: Node, operands: list[int]) -> Any:
    operator = schema.OperatorT()
    operator.inputs, operator.outputs = operands[:-1], operands[-1:]
    if node.options_table:
        operator.builtinOptionsType = getattr(schema.BuiltinOptions, node.options_table)
        operator.builtinOptions = getattr(schema, f"{node.options_table}T")()
        for name, value in node.options.items():
            getattr(operator.builtinOptions, name)  # a misspelt option must not pass for a new one
            setattr(operator.builtinOptions, name, value)
    return operator


def _operator_code(name: str) -> Any:
    code = schema.OperatorCodeT()
    code.builtinCode = getattr(schema.BuiltinOperator, name)
    code.deprecatedBuiltinCode = min(code.builtinCode, schema.BuiltinOperator.PLACEHOLDER_FOR_GREATER_OP_CODES)
    return code
