"""A node as a .tflite file, straight from the schema: the converter is slow and picks its own quantization.

The keys of a `table` are the ids of its fields in TFLite's schema.
"""

from functools import cache, lru_cache
from typing import Any

import flatbuffers
from ai_edge_litert import schema_py_generated as schema

from opconform.core.tensor import Tensor
from opconform.formats.tflite.operators import Node
from opconform.formats.tflite.pieces import Piece, file, numbers, piece_of, table, tables, vector
from opconform.formats.tflite.versions import version_of

SCHEMA_VERSION = 3
_EMPTY = table({})


def write_model(node: Node) -> bytes:
    tensors: list[Piece] = []
    buffers, operands, inputs = [_EMPTY], [], []
    for x in node.inputs:
        operands.append(-1 if x is None else len(tensors))
        if x is not None:
            tensors.append(_tensor(x, f"input{len(tensors)}", buffer=len(buffers) if x.constant else 0))
            if x.constant:
                buffers.append(_buffer(x.values.tobytes()))
            else:
                inputs.append(operands[-1])
    outputs = numbers("i", [len(tensors)])
    tensors.append(_tensor(node.output, "output", buffer=0))
    operator = _operator(node, numbers("i", operands), outputs)
    graph = table({0: tables(tensors), 1: numbers("i", inputs), 2: outputs, 3: tables([operator])})
    codes = _operator_codes(node.operator, version_of(node))
    model = table({0: SCHEMA_VERSION, 1: codes, 2: tables([graph]), 4: tables(buffers)})
    return file(model, b"TFL3")


def _tensor(x: Tensor, name: str, buffer: int) -> Piece:
    dtype = getattr(schema.TensorType, x.dtype.upper())
    fields = {0: numbers("i", x.shape), 1: dtype, 2: buffer, 3: vector(name.encode(), len(name))}
    if x.scale is not None:
        scales = x.scale if isinstance(x.scale, tuple) else (x.scale,)
        zero_points = x.zero_point if isinstance(x.zero_point, tuple) else (x.zero_point,) * len(scales)
        channel_axis = 3 if x.layout == "1HWO" else 0
        fields[4] = table({2: numbers("f", scales), 3: numbers("q", zero_points), 6: channel_axis})
    return table(fields)


def _buffer(content: bytes) -> Piece:
    return table({0: vector(content, len(content))}) if content else _EMPTY


def _operator(node: Node, inputs: Piece, outputs: Piece) -> Piece:
    if not node.options_table:
        return table({1: inputs, 2: outputs})
    kind = getattr(schema.BuiltinOptions, node.options_table)
    return table({1: inputs, 2: outputs, 3: kind, 4: _options(node.options_table, **node.options)})


@lru_cache(maxsize=1024)
def _options(table_name: str, **values: Any) -> Piece:
    """Each operator has a table of its own, so the schema's classes pack these."""
    options = getattr(schema, f"{table_name}T")()
    for name, value in values.items():
        getattr(options, name)  # a misspelt option must not pass for a new one
        setattr(options, name, value)
    builder = flatbuffers.Builder(64)
    builder.Finish(options.Pack(builder))
    return piece_of(bytes(builder.Output()))


@cache
def _operator_codes(name: str, version: int) -> Piece:
    """The code stands twice: old runtimes read a field of one byte."""
    code = getattr(schema.BuiltinOperator, name)
    return tables([table({0: min(code, schema.BuiltinOperator.PLACEHOLDER_FOR_GREATER_OP_CODES), 2: version, 3: code})])
