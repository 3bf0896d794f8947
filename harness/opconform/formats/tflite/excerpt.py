"""Parts of a model as models of their own."""

from collections.abc import Sequence
from typing import Any

import flatbuffers
from ai_edge_litert import schema_py_generated as schema

from opconform.formats.tflite.pieces import ALIGNMENT
from opconform.formats.tflite.reader import read_buffers

_OPERATORS = 10  # their place in a subgraph's vtable


class AlignedBuffer:
    """With the alignment that the generated class leaves out."""

    def __init__(self, content: bytes = b"") -> None:
        self._content = content

    def Pack(self, builder: Any) -> Any:
        if self._content:
            builder.Prep(ALIGNMENT, len(self._content))
            data = builder.CreateByteVector(self._content)
        schema.BufferStart(builder)
        if self._content:
            schema.BufferAddData(builder, data)
        return schema.BufferEnd(builder)


def first_layers(content: bytes, count: int) -> bytes:
    """The same file, but for the length of its list of operators."""
    graph = schema.Model.GetRootAs(content).Subgraphs(0)._tab
    start = graph.Vector(graph.Offset(_OPERATORS))
    return content[: start - 4] + count.to_bytes(4, "little") + content[start:]


def excerpt(content: bytes, position: int, inputs: Sequence[int]) -> bytes:
    """One layer, with `inputs` as the model's. Tensors keep their indices. Only for a model that LiteRT verified."""
    model = schema.ModelT.InitFromPackedBuf(content, 0)
    graph, *others = model.subgraphs
    operator = graph.operators[position]
    graph.operators, graph.inputs, graph.outputs = [operator], list(inputs), operator.outputs
    for index in set(range(len(graph.tensors))) - {*operator.inputs, *operator.outputs}:
        graph.tensors[index] = schema.TensorT()
    used = {tensor.buffer for each in (graph, *others) for tensor in each.tensors or ()}
    model.buffers = [AlignedBuffer(raw.tobytes() * (i in used)) for i, raw in enumerate(read_buffers(content))]
    model.signatureDefs = model.metadata = None
    builder = flatbuffers.Builder(1024)
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())
