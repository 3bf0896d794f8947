"""A .tflite file as a graph. The file is not trusted: nothing is allocated on its word alone.

The schema's accessors read in place and raise at the file's end. Counts, indices and sizes are checked here.
"""

import math
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.core.tensor import Array, Shape
from opconform.formats import Model
from opconform.formats.graph import (
    MAX_ACTIVATION_BYTES,
    MAX_AXES,
    MAX_ENTRIES,
    MAX_OPERANDS,
    NAME_BYTES,
    NUMPY_TYPES,
    BadModel,
    Graph,
    GraphTensor,
    Subgraph,
    require,
    require_within,
)
from opconform.formats.tflite import excerpt
from opconform.formats.tflite.behavior import behavior_of, updates_variables
from opconform.formats.tflite.buffers import buffer_bytes, vector_view
from opconform.formats.tflite.cases import TFLiteNode
from opconform.formats.tflite.table import OPERATOR_CODES, OPTIONS_CODES
from opconform.formats.tflite.writer import ABSENT

_TYPES = {code: name.lower() for name, code in vars(schema.TensorType).items() if name.isupper()}
_OPERATORS = {code: name for name, code in OPERATOR_CODES.items()}
_OPTION_TABLES = {code: name for name, code in OPTIONS_CODES.items()}
_TENSOR_NAME, _SUBGRAPH_NAME, _CUSTOM_CODE = 10, 12, 6  # places in their tables' vtables


@dataclass(frozen=True)
class TFLiteGraph(Graph):
    format = "tflite"
    profile = "golden"
    states_shapes = True
    is_fused = False

    starts: Sequence[int]  # of each subgraph's tensors

    def cut_out(self, position: int, values: Mapping[int, Array], fed: tuple[int, ...]) -> Model:
        number = self.subgraph_of(position)
        start, place = self.starts[number], position - self.subgraphs[number].positions.start
        own = {index - start: x for index, x in values.items()}
        roles = ([index - start for index in each] for each in (fed, self.nodes[position].state))
        with _reading():
            return excerpt.cut_out(self.content, number, place, own, *roles)

    def with_shapes(self, shapes: Mapping[int, Shape]) -> bytes:
        with _reading():
            return excerpt.with_shapes(self.content, shapes)


def read_graph(content: bytes) -> Graph:
    """Read a model. Raises `BadModel`."""
    if content[4:8] != b"TFL3":
        raise BadModel("this is not a .tflite model, as it lacks the identifier TFL3")
    with _reading():
        return _graph(content)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except BadModel:
        raise
    except (struct.error, ValueError, TypeError, IndexError, OverflowError, AssertionError, AttributeError):
        raise BadModel("the model is cut short or damaged: an offset leads out of the file") from None


def _graph(content: bytes) -> Graph:
    model = schema.Model.GetRootAs(content)
    buffers = [buffer_bytes(content, buffer) for buffer in _tables(model, "Buffers")]
    require(model.SubgraphsLength() > 0, "it has no subgraph")
    names = [_operator_name(code) for code in _tables(model, "OperatorCodes")]
    tensors: list[GraphTensor] = []
    nodes: list[TFLiteNode] = []
    subgraphs, starts = [], []
    for table in _tables(model, "Subgraphs"):
        own, start, first = _tensors(table, buffers), len(tensors), len(nodes)
        places = range(start, start + len(own))
        tensors += own
        nodes += [_node(each, names, tensors, places) for each in _tables(table, "Operators")]
        require_within(max(len(tensors), len(nodes)), MAX_ENTRIES, "tensors or operators")
        inputs, outputs = _indices(table, "Inputs", places), _indices(table, "Outputs", places)
        subgraphs.append(Subgraph(_text(table, _SUBGRAPH_NAME), inputs, outputs, range(first, len(nodes))))
        starts.append(start)
    activations = sum(math.prod(x.shape) * _item_size(x) for x in tensors if x.data is None)
    require_within(activations, MAX_ACTIVATION_BYTES, "bytes of activations")
    graph = TFLiteGraph(content, tensors, nodes, subgraphs, starts)
    graph.require_sound()
    return graph


def _tensors(subgraph: Any, buffers: Sequence[Array]) -> list[GraphTensor]:
    tables = _tables(subgraph, "Tensors")
    tensors = [_tensor(index, table, buffers) for index, table in enumerate(tables)]
    return [_with_blocks(x, table.Quantization(), tensors) for x, table in zip(tensors, tables, strict=True)]


def _tensor(index: int, table: Any, buffers: Sequence[Array]) -> GraphTensor:
    shape = _numbers(table, "Shape", MAX_AXES, "axes in a tensor")
    signature = _numbers(table, "ShapeSignature", MAX_AXES, "axes in a tensor")
    require(min(shape, default=0) >= 0, f"tensor {index} has the shape {list(shape)}")
    # numpy refuses a shape whose other lengths are too large, even if one is 0.
    require(all(shape) or math.prod(filter(None, shape)) < 2**31, f"tensor {index} has the shape {list(shape)}")
    require(table.Buffer() < max(len(buffers), 1), f"tensor {index} is in a buffer that does not exist")
    dtype, data = _TYPES.get(table.Type(), f"type {table.Type()}"), None
    packed = None
    raw = buffers[table.Buffer()] if table.Buffer() and not table.IsVariable() else np.zeros(0, np.uint8)
    if raw.size and dtype in NUMPY_TYPES and table.Sparsity() is None:
        needed = math.prod(shape) * np.dtype(dtype).itemsize
        require(raw.size >= needed, f"tensor {index}, {dtype} {list(shape)}, needs {needed} bytes and has {raw.size}")
        data = raw[:needed].view(dtype).reshape(shape)
    elif raw.size and dtype == "int4" and table.Sparsity() is None:
        needed = (math.prod(shape) + 1) // 2
        require(raw.size >= needed, f"tensor {index}, int4 {list(shape)}, needs {needed} bytes and has {raw.size}")
        packed = raw[:needed]
    quantization = table.Quantization()
    return GraphTensor(
        name=_text(table, _TENSOR_NAME),
        dtype=dtype,
        shape=shape,
        open_axes=tuple(axis for axis, length in enumerate(signature[: len(shape)]) if length < 0),
        scales=vector_view(quantization, "Scale"),
        zero_points=vector_view(quantization, "ZeroPoint"),
        # Early converters gave a bias the axis of its filter.
        quantized_axis=quantization.QuantizedDimension() if quantization and len(shape) > 1 else 0,
        constant=bool(raw.size),
        data=data,
        packed=packed,
        variable=table.IsVariable(),
        quantized_otherwise=bool(quantization and quantization.DetailsType()),
    )


def _with_blocks(x: GraphTensor, quantization: Any, tensors: Sequence[GraphTensor]) -> GraphTensor:
    """Give a matrix the scales of its blocks, which another tensor holds. Kernels know no other use of blocks."""
    if not x.quantized_otherwise or quantization.DetailsType() != schema.QuantizationDetails.BlockwiseQuantization:
        return x
    require((details := quantization.Details()) is not None, "a tensor lacks the details of its blocks")
    blocks = schema.BlockwiseQuantizationT.InitFromBuf(details.Bytes, details.Pos)
    require(0 <= blocks.scales < len(tensors), f"it refers to tensor {blocks.scales}, and has {len(tensors)}")
    scales, size = tensors[blocks.scales], blocks.blockSize
    fits = len(x.shape) == 2 and size > 0 and math.prod(scales.shape) * size == math.prod(x.shape)
    if not fits or blocks.zeroPoints != ABSENT or scales.dtype != "float16" or scales.data is None:
        return x
    values = scales.data.ravel().astype(np.float32)
    return replace(
        x, scales=values, zero_points=np.zeros(0), quantized_axis=1, block_size=size, quantized_otherwise=False
    )


def _node(table: Any, names: Sequence[str], tensors: Sequence[GraphTensor], places: range) -> TFLiteNode:
    """`places` are the indices of its subgraph's tensors."""
    require(table.OpcodeIndex() < len(names), "a layer has an operator code that does not exist")
    unpacked = schema.BuiltinOptionsCreator(table.BuiltinOptionsType(), table.BuiltinOptions())
    later = schema.BuiltinOptions2Creator(table.BuiltinOptions2Type(), table.BuiltinOptions2())
    stored = _numbers(table, "Inputs", MAX_OPERANDS, "inputs")
    operands = tuple(None if index == ABSENT else _placed(index, places) for index in stored)
    present = [index for index in operands if index is not None]
    operator = names[table.OpcodeIndex()]
    options = {} if unpacked is None else vars(unpacked)
    behavior = behavior_of(
        operator, operands, vars(later) if later else options, tensors[present[0]] if present else None
    )
    state = tuple(index for index in present if tensors[index].variable and updates_variables(operator))
    node = TFLiteNode(operator, operands, _indices(table, "Outputs", places), behavior, state, options)
    if unpacked is None:
        return node
    kind, defaults = _OPTION_TABLES[table.BuiltinOptionsType()], vars(type(unpacked)())
    changed = [name for name, value in options.items() if not np.array_equal(value, defaults[name])]
    stated = frozenset([*changed, *_newer_fields(table.BuiltinOptions(), kind)])
    return replace(node, options_table=kind, stated=stated, intermediates=_indices(table, "Intermediates", places))


def _newer_fields(table: Any, kind: str) -> list[str]:
    """The fields of a table that came after the installed schema, whose classes pass over them."""
    vtable = table.Pos - struct.unpack_from("<i", table.Bytes, table.Pos)[0]
    fields = struct.unpack_from("<H", table.Bytes, vtable)[0] // 2 - 2
    return [f"number {id}" for id in range(_field_count(kind), fields) if table.Offset(4 + 2 * id)]


@cache
def _field_count(kind: str) -> int:
    builder = flatbuffers.Builder(0)
    getattr(schema, f"{kind}Start")(builder)
    return len(builder.current_vtable)


def _operator_name(code: Any) -> str:
    number = max(code.BuiltinCode(), code.DeprecatedBuiltinCode())
    name = _OPERATORS.get(number, f"operator {number}")
    return f"CUSTOM {_text(code, _CUSTOM_CODE)}" if name == "CUSTOM" else name


def _tables(table: Any, field: str) -> list[Any]:
    require_within(count := getattr(table, f"{field}Length")(), MAX_ENTRIES, field.lower())
    return [getattr(table, field)(i) for i in range(count)]


def _numbers(table: Any, field: str, most: int, what: str) -> tuple[int, ...]:
    require_within(len(vector := vector_view(table, field)), most, what)
    return tuple(vector.tolist())


def _indices(table: Any, field: str, places: range) -> tuple[int, ...]:
    return tuple(_placed(index, places) for index in _numbers(table, field, MAX_OPERANDS, field.lower()))


def _placed(index: int, places: range) -> int:
    """From a tensor's index in its subgraph to that in the graph."""
    require(0 <= index < len(places), f"it refers to tensor {index}, and has {len(places)}")
    return places[index]


def _text(table: Any, place: int) -> str:
    """Read a string. The schema's own accessor would copy one of any length, and pass over one that is cut short."""
    if not (offset := table._tab.Offset(place)):
        return ""
    text = np.frombuffer(table._tab.Bytes, np.uint8, table._tab.VectorLen(offset), table._tab.Vector(offset))
    return text[:NAME_BYTES].tobytes().decode(errors="replace")


def _item_size(x: GraphTensor) -> int:
    return np.dtype(x.dtype).itemsize if x.is_numeric else 16
