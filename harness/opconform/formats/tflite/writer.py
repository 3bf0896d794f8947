"""One operation as a .tflite file, straight from the schema: the converter is slow and picks its own quantization."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from flatbuffers import flexbuffers

from opconform.core.tensor import Tensor
from opconform.formats.tflite.pieces import Piece, TableType, file, numbers, piece_of, string, tables, vector

SCHEMA_VERSION = 3
ABSENT = -1  # in place of the index of an optional operand

# The schema's tables, each with its fields in order as far as we write them. A union is two fields.
MODEL = TableType("version operator_codes subgraphs description buffers")
OPERATOR_CODE = TableType("deprecated_builtin_code custom_code version builtin_code")
SUBGRAPH = TableType("tensors inputs outputs operators")
OPERATOR = TableType(
    "opcode_index inputs outputs builtin_options_type builtin_options custom_options"
    " custom_options_format mutating_variable_inputs intermediates"
)
TENSOR = TableType("shape type buffer name quantization is_variable")
QUANTIZATION = TableType("min max scale zero_point details_type details quantized_dimension")
BLOCKWISE = TableType("scales zero_points block_size")
BUFFER = TableType("data")

_EMPTY_BUFFER = BUFFER()


@dataclass(frozen=True)
class Operation:
    """An operator with its tensors. Names are those of TFLite's schema."""

    operator: str
    inputs: Sequence[Tensor | None]  # None for an optional one that is left out
    outputs: Sequence[Tensor]
    options_table: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    version: int = 1
    custom: bool = False
    state: Sequence[int] = ()  # the positions of the inputs that the operator updates in place
    intermediates: Sequence[Tensor] = ()  # they only carry quantization


def write_model(operation: Operation) -> bytes:
    """Write the model. State is a variable tensor that is also an input and an output, so a caller can reach it."""
    tensors: list[Piece] = []
    buffers = [_EMPTY_BUFFER]  # buffer 0 stands for none
    operands, fed = [], []
    for position, x in enumerate(operation.inputs):
        if x is None:
            operands.append(ABSENT)
            continue
        if x.block_size:  # its scales are the tensor before it
            scales = _block_scales(x)
            tensors.append(_tensor(scales, f"scales{len(tensors)}", len(buffers)))
            buffers.append(_buffer(scales))
        index = len(tensors)
        operands.append(index)
        buffer = len(buffers) if x.constant else 0
        tensors.append(_tensor(x, f"input{index}", buffer, variable=position in operation.state, scales=index - 1))
        if x.constant:
            buffers.append(_buffer(x))
        else:
            fed.append(index)
    outputs = range(len(tensors), len(tensors) + len(operation.outputs))
    tensors += [_tensor(y, f"output{number or ''}") for number, y in enumerate(operation.outputs)]
    wiring = {"inputs": numbers("i", operands), "outputs": numbers("i", outputs)}
    if operation.intermediates:
        wiring["intermediates"] = numbers("i", range(len(tensors), len(tensors) + len(operation.intermediates)))
        tensors += [_tensor(x, f"intermediate{number}") for number, x in enumerate(operation.intermediates)]
    graph = SUBGRAPH(
        tensors=tables(tensors),
        inputs=numbers("i", fed),
        outputs=numbers("i", [*outputs, *(operands[position] for position in operation.state)]),
        operators=tables([_operator(operation, wiring)]),
    )
    codes = _operator_codes(operation.operator, operation.version, operation.custom)
    model = MODEL(version=SCHEMA_VERSION, operator_codes=codes, subgraphs=tables([graph]), buffers=tables(buffers))
    return file(model, b"TFL3")


def _tensor(x: Tensor, name: str, buffer: int = 0, *, variable: bool = False, scales: int = ABSENT) -> Piece:
    optional: dict[str, Piece | int] = {}
    if x.scale is not None:
        optional["quantization"] = _blockwise(x, scales) if x.block_size else _quantization(x)
    if variable:
        optional["is_variable"] = 1
    dtype = getattr(schema.TensorType, x.dtype.upper())
    return TENSOR(shape=numbers("i", x.shape), type=dtype, buffer=buffer, name=string(name), **optional)


def _quantization(x: Tensor) -> Piece:
    """TFLite wants as many zero points as scales. Output channels are axis 0 unless the tensor names another."""
    scale, zero_point = x.scale or 0.0, x.zero_point
    count = len(zero_point) if isinstance(zero_point, tuple) else 1
    scales = scale if isinstance(scale, tuple) else (scale,) * count
    zero_points = zero_point if isinstance(zero_point, tuple) else (zero_point,) * len(scales)
    axis = x.quantized_axis % len(x.shape) if x.quantized_axis else 0
    return QUANTIZATION(scale=numbers("f", scales), zero_point=numbers("q", zero_points), quantized_dimension=axis)


def _blockwise(x: Tensor, scales: int) -> Piece:
    if scales == ABSENT:
        raise NotImplementedError("TFLite has no output with scales for blocks")
    details = BLOCKWISE(scales=scales, zero_points=ABSENT % 2**32, block_size=x.block_size or 0)
    return QUANTIZATION(details_type=schema.QuantizationDetails.BlockwiseQuantization, details=details)


def _block_scales(x: Tensor) -> Tensor:
    """The float16 constant that holds the scales of blocks."""
    are_rows = len(x.shape) == 2 and x.quantized_axis == 1 and x.shape[1] % (x.block_size or 1) == 0
    if x.dtype != "int4" or not are_rows or x.zero_points.any():
        raise NotImplementedError("TFLite has blocks only in the rows of a symmetric int4 matrix")
    scales = np.resize(x.scales, x.quantization.parameter_shape(x.shape))
    with np.errstate(over="ignore"):
        if (scales.astype(np.float16) != scales).any():
            raise NotImplementedError("TFLite has only float16 scales for blocks")
    return Tensor("float16", scales.shape, scales.astype(np.float16), constant=True)


def _buffer(x: Tensor) -> Piece:
    content = _packed_nibbles(x) if x.type.bits == 4 else x.values.tobytes()
    return BUFFER(data=vector(content, len(content))) if content else _EMPTY_BUFFER


def _packed_nibbles(x: Tensor) -> bytes:
    """Pack two values into each byte, the first into its low half."""
    nibbles = np.pad(x.wide.ravel() & 0xF, (0, x.size % 2))
    return np.asarray(nibbles[0::2] | nibbles[1::2] << 4, np.uint8).tobytes()


def _operator(operation: Operation, wiring: Mapping[str, Piece]) -> Piece:
    if operation.custom and operation.options:
        content = bytes(flexbuffers.Dumps(dict(operation.options)))
        return OPERATOR(**wiring, custom_options=vector(content, len(content)))
    if not operation.options_table:
        return OPERATOR(**wiring)
    kind = getattr(schema.BuiltinOptions, operation.options_table)
    options = _options(operation.options_table, **operation.options)
    return OPERATOR(**wiring, builtin_options_type=kind, builtin_options=options)


@lru_cache(maxsize=1024)
def _options(table_name: str, **values: Any) -> Piece:
    """Pack options with the schema's classes, since each operator has a table of its own. A vector is a tuple."""
    options = getattr(schema, f"{table_name}T")()
    for name, value in values.items():
        getattr(options, name)  # a misspelt option must not pass for a new one
        setattr(options, name, value)
    builder = flatbuffers.Builder(64)
    builder.Finish(options.Pack(builder))
    return piece_of(bytes(builder.Output()))


@cache
def _operator_codes(name: str, version: int, custom: bool) -> Piece:
    """The code stands twice: old runtimes read a field of one byte."""
    code = getattr(schema.BuiltinOperator, "CUSTOM" if custom else name)
    short = min(code, schema.BuiltinOperator.PLACEHOLDER_FOR_GREATER_OP_CODES)
    named = {"custom_code": string(name)} if custom else {}
    return tables([OPERATOR_CODE(deprecated_builtin_code=short, version=version, builtin_code=code, **named)])
