"""Parts of a model as models of their own."""

from collections.abc import Mapping, Sequence
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.core.tensor import Array, Shape
from opconform.formats import Model
from opconform.formats.tflite.buffers import buffer_bytes
from opconform.formats.tflite.pieces import ALIGNMENT


class AlignedBuffer:
    """The schema's buffer, with the alignment that the generated class leaves out."""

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


def with_shapes(content: bytes, shapes: Mapping[int, Shape]) -> bytes:
    """Give tensors of the main subgraph other shapes."""
    whole = schema.Model.GetRootAs(content)
    model = schema.ModelT.InitFromObj(whole)
    model.buffers = [
        AlignedBuffer(buffer_bytes(content, whole.Buffers(i)).tobytes()) for i in range(len(model.buffers))
    ]
    for index, tensor in enumerate(model.subgraphs[0].tensors):
        if index in shapes:
            tensor.shape, tensor.shapeSignature = list(shapes[index]), None
    return _finished(model)


def cut_out(
    content: bytes, subgraph: int, position: int, values: Mapping[int, Array], fed: Sequence[int], state: Sequence[int]
) -> Model:
    """Do what `Graph.cut_out` describes. Positions and indices count within the subgraph."""
    whole = schema.Model.GetRootAs(content)
    source, buffers = whole.Subgraphs(subgraph), [AlignedBuffer()]
    operator = schema.OperatorT.InitFromObj(source.Operators(position))
    inputs, outputs, intermediates = map(_indices, (operator.inputs, operator.outputs, operator.intermediates))
    graph = schema.SubGraphT(tensors=[], operators=[operator])

    def store(tensor: Any, data: Array | None = None) -> None:
        """Give the tensor a buffer of the new model: of `data`, or else of what it holds in the old one."""
        if data is None and tensor.buffer:
            data = buffer_bytes(content, whole.Buffers(tensor.buffer))
        raw = b"" if data is None else data.tobytes()
        tensor.buffer = len(buffers) if raw else 0
        buffers.extend([AlignedBuffer(raw)] if raw else [])

    def add(index: int) -> int:
        tensor = schema.TensorT.InitFromObj(source.Tensors(index))
        tensor.name = tensor.name or f"tensor{index}"  # onert crashes on one without
        tensor.isVariable = index in state
        if index in values:
            tensor.shape, tensor.shapeSignature = list(values[index].shape), None
        store(tensor, values.get(index) if index not in fed and index not in outputs else np.zeros(0))
        if tensor.quantization and len(_indices(tensor.shape)) == 1:
            tensor.quantization.quantizedDimension = 0
        if isinstance(blocks := tensor.quantization and tensor.quantization.details, schema.BlockwiseQuantizationT):
            blocks.scales, blocks.zeroPoints = (add(i) if i >= 0 else i for i in (blocks.scales, blocks.zeroPoints))
        graph.tensors.append(tensor)
        return len(graph.tensors) - 1

    places = {index: add(index) for index in dict.fromkeys(inputs) if index >= 0}
    operator.inputs = [places.get(index, -1) for index in inputs]
    operator.outputs, operator.intermediates = list(map(add, outputs)), list(map(add, intermediates)) or None
    graph.inputs = [places[index] for index in fed]
    graph.outputs = [*operator.outputs, *(places[index] for index in state)]
    others = range(1, whole.SubgraphsLength() if _calls_subgraphs(operator) else 1)
    graphs = [graph, *(schema.SubGraphT.InitFromObj(whole.Subgraphs(number)) for number in others)]
    for tensor in (tensor for other in graphs[1:] for tensor in other.tensors or ()):
        store(tensor)
    return Model(_packed(whole, graphs, buffers), [values[index] for index in fed])


def _packed(whole: Any, graphs: list[Any], buffers: list[AlignedBuffer]) -> bytes:
    """Pack a model with only the operator codes in use, since a runtime may refuse it for any that it lacks."""
    places: dict[int, int] = {}
    for operator in (operator for graph in graphs for operator in graph.operators or ()):
        operator.opcodeIndex = places.setdefault(operator.opcodeIndex, len(places))
    codes = [schema.OperatorCodeT.InitFromObj(whole.OperatorCodes(index)) for index in places]
    return _finished(schema.ModelT(version=whole.Version(), operatorCodes=codes, subgraphs=graphs, buffers=buffers))


def _finished(model: Any) -> bytes:
    builder = flatbuffers.Builder(1024)
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


def _calls_subgraphs(operator: Any) -> bool:
    tables = filter(None, (operator.builtinOptions, operator.builtinOptions2))
    return any("subgraph" in name.lower() for table in tables for name in vars(table))


def _indices(vector: Any) -> list[int]:
    return [] if vector is None else [int(index) for index in vector]
