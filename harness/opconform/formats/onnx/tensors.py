"""The tensors and the attributes of an .onnx file, as plain values. Bad ones raise `BadModel` or `ValueError`."""

import math
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from onnx import AttributeProto, TensorProto, helper, numpy_helper

from opconform.core.tensor import Array
from opconform.formats.graph import MAX_AXES, MAX_FILE_BYTES, NAME_BYTES, BadModel, GraphTensor, require, require_within

_CONSTANT_TYPES = {"value_float": "float32", "value_floats": "float32", "value_int": "int64", "value_ints": "int64"}


def load_external_data(model: Any, folder: Path, size: int) -> bool:
    """Put the data that lies in other files into the model, which is of this size. Return whether there was any."""
    external = [x for x in _tensors(model.graph) if x.data_location == TensorProto.EXTERNAL]
    for x in external:
        entries = {entry.key: entry.value for entry in x.external_data}
        name = PurePosixPath(entries.get("location", "").replace("\\", "/"))
        require(
            bool(name.parts) and not name.is_absolute() and ".." not in name.parts,
            "its external data lies outside its folder",
        )
        if not (file := folder / name).is_file():
            raise BadModel(f"its weights are in {file}, which is missing; put that file beside the model")
        offset, whole = int(entries.get("offset", 0)), file.stat().st_size
        length = int(entries.get("length", whole - offset))
        if min(offset, length) < 0 or offset + length > whole:
            raise BadModel(f"{file} is cut short, or is another model's; copy it again")
        size += length
        require_within(size, MAX_FILE_BYTES, "bytes, with its external data,")
        x.raw_data, x.data_location = np.fromfile(file, np.uint8, length, offset=offset).tobytes(), TensorProto.DEFAULT
        del x.external_data[:]
    return bool(external)


def _tensors(graph: Any) -> Iterator[Any]:
    yield from graph.initializer
    for attribute in (each for node in graph.node for each in node.attribute):
        yield from (
            [attribute.t] if attribute.HasField("t") else _tensors(attribute.g) if attribute.HasField("g") else ()
        )


def constants_of(graph: Any) -> Iterator[tuple[str, Array]]:
    """Yield the graph's initializers, and the values of its Constant nodes."""
    yield from ((x.name, _array(x)) for x in graph.initializer)
    yield from ((x.values.name, _dense(x)) for x in graph.sparse_initializer)
    for node in (node for node in graph.node if node.op_type == "Constant"):
        require(len(node.attribute) == len(node.output) == 1, "a Constant has no value, or several")
        (attribute,) = node.attribute
        value = _dense(attribute.sparse_tensor) if attribute.name == "sparse_value" else value_of(attribute)
        yield node.output[0], np.asarray(value, _CONSTANT_TYPES.get(attribute.name))


def _array(x: Any) -> Array:
    _require_shape(x.name, x.dims)
    require(x.data_location != TensorProto.EXTERNAL, "a sparse tensor has external data")
    try:
        values: Array = numpy_helper.to_array(x)
    except (ValueError, TypeError, KeyError, AssertionError):
        raise BadModel(f"the model is damaged: the data of {x.name[:100]!r} does not fit its type and shape") from None
    return values


def _dense(x: Any) -> Array:
    _require_shape(x.values.name, x.dims)
    values, indices = _array(x.values), _array(x.indices)
    dense = np.zeros(tuple(x.dims), values.dtype)
    np.put(dense, indices if indices.ndim == 1 else np.ravel_multi_index(tuple(indices.T), dense.shape), values)
    return dense


def _require_shape(name: str, shape: Any) -> None:
    require_within(len(shape), MAX_AXES, "axes in a tensor")
    require(min(shape, default=0) >= 0, f"{name[:100]!r} has the shape {list(shape)}")
    require_within(math.prod(filter(None, shape)), MAX_FILE_BYTES, "values in a tensor")


def value_of(attribute: Any) -> Any:
    """Give a number, a text, a tuple of those or an array. A subgraph, or anything else, is None."""
    match attribute.type:
        case AttributeProto.TENSOR:
            return _array(attribute.t)
        case AttributeProto.STRING:
            return attribute.s.decode(errors="replace")
        case AttributeProto.STRINGS:
            return tuple(each.decode(errors="replace") for each in attribute.strings)
        case AttributeProto.INT | AttributeProto.FLOAT:
            return attribute.i if attribute.type == AttributeProto.INT else attribute.f
        case AttributeProto.INTS | AttributeProto.FLOATS:
            return (*attribute.ints, *attribute.floats)
    return None


def graph_tensor(name: str, data: Array | None, declared: Any) -> GraphTensor:
    """Describe a tensor. The file need say nothing of one that a node gives, which then counts as float32."""
    require(isinstance(name, str), "a tensor's name is not UTF-8")
    if data is not None:
        return GraphTensor(name[:NAME_BYTES], data.dtype.name, data.shape, (), constant=True, data=data)
    kind = declared.type.WhichOneof("value") if declared else None
    if kind != "tensor_type":
        return GraphTensor(name[:NAME_BYTES], (kind or "float32").removesuffix("_type"), (), (), has_rank=False)
    stated = declared.type.tensor_type
    dtype = helper.tensor_dtype_to_np_dtype(stated.elem_type or TensorProto.FLOAT).name.replace("object", "string")
    axes = stated.shape.dim
    # An empty axis is stated as 0. Exporters write an open one as a name, as nothing, or as -1.
    open_axes = tuple(axis for axis, each in enumerate(axes) if each.dim_value < 0 or not each.HasField("dim_value"))
    shape = tuple(1 if axis in open_axes else each.dim_value for axis, each in enumerate(axes))
    _require_shape(name, shape)
    names = tuple(str(each.dim_param).strip("?") for each in axes)
    return GraphTensor(name[:NAME_BYTES], dtype, shape, open_axes, has_rank=stated.HasField("shape"), axis_names=names)
