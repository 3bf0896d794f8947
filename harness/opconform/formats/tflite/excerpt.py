"""One layer of a model as a model of its own, for an operator that only a runtime knows."""

from collections.abc import Sequence

import flatbuffers
from ai_edge_litert import schema_py_generated as schema

from opconform.formats.tflite.reader import read_buffers
from opconform.formats.tflite.writer import AlignedBuffer


def excerpt(content: bytes, position: int, inputs: Sequence[int]) -> bytes:
    """Tensors keep their indices; `inputs` become the model's. Only for a model that LiteRT has verified."""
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
