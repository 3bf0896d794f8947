"""A .tflite file as plain values. The file is not trusted: nothing is allocated on its word alone.

The schema's accessors read in place and raise at the file's end. Counts, indices and sizes are checked here.
"""

import math
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.core.tensor import Array, Shape

MAX_FILE_BYTES = 2**30
MAX_ENTRIES = 2**16  # of tensors, of operators, of buffers...
MAX_OPERANDS = 2**10  # of one operator
MAX_AXES = 8
MAX_ACTIVATION_BYTES = 2**30  # of all tensors that are not constants
NAME_BYTES = 200  # kept of a name

_NUMPY_TYPES = {
    "bool",
    *(f"float{n}" for n in (16, 32, 64)),
    *(f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)),
}
_TYPES = {code: name.lower() for name, code in vars(schema.TensorType).items() if name.isupper()}
_OPERATORS = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
_OPTION_TABLES = {code: name for name, code in vars(schema.BuiltinOptions).items() if name.endswith("Options")}
_TENSOR_NAME, _SUBGRAPH_NAME, _CUSTOM_CODE = 10, 12, 6  # places in their tables' vtables


class BadModel(ValueError):
    """The file is no model, is damaged, or is past a limit."""


@dataclass(frozen=True, eq=False)
class Stored:
    """A tensor as the file declares it."""

    name: str
    dtype: str
    shape: Shape
    open_axes: tuple[int, ...]  # whose length the signature leaves to the caller
    scales: Array
    zero_points: Array
    quantized_axis: int
    constant: bool
    data: Array | None  # of a constant, unless it is sparse or of a type that numpy lacks
    variable: bool = False  # state, which a layer keeps from one run to the next
    quantized_otherwise: bool = False  # than by its scales and zero points, such as by blocks

    @property
    def is_numeric(self) -> bool:
        return self.dtype in _NUMPY_TYPES


@dataclass(frozen=True)
class Operation:
    operator: str  # the schema's name
    inputs: tuple[int, ...]  # -1 for an optional one that is left out
    outputs: tuple[int, ...]
    options: Mapping[str, Any]
    options_table: str = ""
    stated: frozenset[str] = frozenset()  # the options that are not at their defaults, known to the schema or not


@dataclass(frozen=True)
class Graph:
    tensors: Sequence[Stored]
    operations: Sequence[Operation]
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    other_subgraphs: Sequence[tuple[str, int]]  # the name of each, and how many operations it has


def read_graph(content: bytes) -> Graph:
    """The model's first subgraph. Raises `BadModel`."""
    if content[4:8] != b"TFL3":
        raise BadModel("this is not a .tflite model, as it lacks the identifier TFL3")
    try:
        return _graph(content)
    except BadModel:
        raise
    except (struct.error, ValueError, TypeError, IndexError, OverflowError):
        raise BadModel("the model is cut short or damaged: an offset leads out of the file") from None


def read_buffer(content: bytes, index: int) -> Array:
    """A view of the file's bytes. Buffer 0 is always empty."""
    return _bytes(content, schema.Model.GetRootAs(content).Buffers(index)) if index else np.zeros(0, np.uint8)


def _bytes(content: bytes, buffer: Any) -> Array:
    """A large model keeps its buffers behind the flatbuffer, and states offset and size."""
    if buffer.Offset() > 1:
        return np.frombuffer(content, np.uint8, buffer.Size(), buffer.Offset())
    return _vector(buffer, "Data")


def _graph(content: bytes) -> Graph:
    model = schema.Model.GetRootAs(content)
    buffers = [_bytes(content, buffer) for buffer in _tables(model, "Buffers")]
    _require(model.SubgraphsLength() > 0, "it has no subgraph")
    main, *others = _tables(model, "Subgraphs")
    tensors = [_tensor(index, table, buffers) for index, table in enumerate(_tables(main, "Tensors"))]
    activations = sum(math.prod(x.shape) * _item_size(x) for x in tensors if x.data is None)
    _require_within(activations, MAX_ACTIVATION_BYTES, "bytes of activations")
    names = [_operator_name(code) for code in _tables(model, "OperatorCodes")]
    graph = Graph(
        tensors,
        [_operation(table, names, len(tensors)) for table in _tables(main, "Operators")],
        _indices(main, "Inputs", len(tensors)),
        _indices(main, "Outputs", len(tensors)),
        [(_text(other, _SUBGRAPH_NAME), other.OperatorsLength()) for other in others],
    )
    _require_order(graph)
    return graph


def _tensor(index: int, table: Any, buffers: Sequence[Array]) -> Stored:
    shape = _numbers(table, "Shape", MAX_AXES, "axes in a tensor")
    signature = _numbers(table, "ShapeSignature", MAX_AXES, "axes in a tensor")
    _require(min(shape, default=0) >= 0, f"tensor {index} has the shape {list(shape)}")
    # numpy refuses a shape whose other lengths are too large, even if one is 0.
    _require(all(shape) or math.prod(filter(None, shape)) < 2**31, f"tensor {index} has the shape {list(shape)}")
    _require(table.Buffer() < max(len(buffers), 1), f"tensor {index} is in a buffer that does not exist")
    dtype, data = _TYPES.get(table.Type(), f"type {table.Type()}"), None
    raw = buffers[table.Buffer()] if table.Buffer() else np.zeros(0, np.uint8)
    if raw.size and dtype in _NUMPY_TYPES and table.Sparsity() is None:
        needed = math.prod(shape) * np.dtype(dtype).itemsize
        _require(raw.size >= needed, f"tensor {index}, {dtype} {list(shape)}, needs {needed} bytes and has {raw.size}")
        data = raw[:needed].view(dtype).reshape(shape)
    quantization = table.Quantization()
    return Stored(
        name=_text(table, _TENSOR_NAME),
        dtype=dtype,
        shape=shape,
        open_axes=tuple(axis for axis, length in enumerate(signature) if length < 0),
        scales=_vector(quantization, "Scale"),
        zero_points=_vector(quantization, "ZeroPoint"),
        quantized_axis=quantization.QuantizedDimension() if quantization else 0,
        constant=bool(raw.size),
        data=data,
        variable=table.IsVariable(),
        quantized_otherwise=bool(quantization and quantization.DetailsType()),
    )


def _operation(table: Any, names: Sequence[str], tensors: int) -> Operation:
    _require(table.OpcodeIndex() < len(names), "a layer has an operator code that does not exist")
    options = schema.BuiltinOptionsCreator(table.BuiltinOptionsType(), table.BuiltinOptions())
    inputs, outputs = _indices(table, "Inputs", tensors, least=-1), _indices(table, "Outputs", tensors)
    operator = names[table.OpcodeIndex()]
    if options is None:
        return Operation(operator, inputs, outputs, {})
    kind, defaults = _OPTION_TABLES[table.BuiltinOptionsType()], vars(type(options)())
    changed = [name for name, value in vars(options).items() if not np.array_equal(value, defaults[name])]
    stated = frozenset([*changed, *_newer_fields(table.BuiltinOptions(), kind)])
    return Operation(operator, inputs, outputs, vars(options), kind, stated)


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


def _require_order(graph: Graph) -> None:
    """Each tensor is written once, before it is read. Those that nothing writes are constants or state."""
    writers: dict[int, int] = {}
    for position, operation in enumerate(graph.operations):
        for index in operation.outputs:
            taken = index in writers or index in graph.inputs or graph.tensors[index].constant
            _require(not taken, f"layer {position} writes tensor {index}, which has values already")
            writers[index] = position
    for position, operation in enumerate(graph.operations):
        for index in operation.inputs:
            _require(writers.get(index, -1) < position, f"layer {position} reads tensor {index} before it is written")


def _tables(table: Any, field: str) -> list[Any]:
    _require_within(count := getattr(table, f"{field}Length")(), MAX_ENTRIES, field.lower())
    return [getattr(table, field)(i) for i in range(count)]


def _vector(table: Any, field: str) -> Array:
    """A view, so a length that lies allocates nothing."""
    absent = table is None or getattr(table, f"{field}IsNone")()
    return np.zeros(0, np.uint8) if absent else getattr(table, f"{field}AsNumpy")()


def _numbers(table: Any, field: str, most: int, what: str) -> tuple[int, ...]:
    _require_within(len(vector := _vector(table, field)), most, what)
    return tuple(vector.tolist())


def _indices(table: Any, field: str, tensors: int, least: int = 0) -> tuple[int, ...]:
    indices = _numbers(table, field, MAX_OPERANDS, field.lower())
    for index in indices:
        _require(least <= index < tensors, f"it refers to tensor {index}, and has {tensors}")
    return indices


def _text(table: Any, place: int) -> str:
    """The schema's own accessor would copy a string of any length, and pass over one that is cut short."""
    if not (offset := table._tab.Offset(place)):
        return ""
    text = np.frombuffer(table._tab.Bytes, np.uint8, table._tab.VectorLen(offset), table._tab.Vector(offset))
    return text[:NAME_BYTES].tobytes().decode(errors="replace")


def _item_size(x: Stored) -> int:
    return np.dtype(x.dtype).itemsize if x.is_numeric else 16


def _require(sound: bool, fault: str) -> None:
    if not sound:
        raise BadModel(f"the model is damaged: {fault}")


def _require_within(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise BadModel(f"the model is damaged or too large: {amount:,} {what} are more than the limit of {limit:,}")
