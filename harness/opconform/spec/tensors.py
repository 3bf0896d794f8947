"""A tensor as a spec writes it."""

import math
import os
import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np

from opconform.core.dtypes import DTYPES, DType, widen
from opconform.core.tensor import Array, Shape
from opconform.ops.rules import MAX_ELEMENTS, MAX_RANK
from opconform.spec.document import Node, read
from opconform.spec.models import TensorModel

_TRUTH = {"true": True, "false": False, "1": True, "0": False}


def read_tensor(node: Node, what: str) -> dict[str, Any]:
    """The fields that the spec states. `data` is still a Node or a file's array; `read_data` checks it."""
    model = read(TensorModel, node, what)
    stated = {name: getattr(model, name) for name in model.model_fields_set}
    for name in ("scale", "zero_point"):
        if isinstance(value := stated.get(name), tuple) and len(value) < 2:
            if not value:
                raise node.find(name).error(f"{name} is an empty list; give a number, or one for each output channel")
            stated[name] = value[0]
    _require_within_limits(model.shape, node.find("shape"))
    if stated.pop("file", None):
        if "data" in stated:
            raise node.find("file").error(f"{what} has both data and file; keep one of them")
        array = _open_npy(node.find("file"), model.file)
        stated = {"shape": array.shape, **stated, "data": array}
        if array.dtype.name in DTYPES:
            stated.setdefault("dtype", array.dtype.name)
    return stated


def check_quantization(node: Node, dtype: str, stated: dict[str, Any]) -> None:
    if DTYPES[dtype].kind != "integer":
        for name in sorted(stated.keys() & {"scale", "zero_point"}):
            raise node.find(name).error(f"a {dtype} tensor has no {name}; remove it, or use an integer dtype")
    elif "zero_point" in stated:
        low, high = DTYPES[dtype].bounds
        given = stated["zero_point"]
        for zero_point in given if isinstance(given, tuple) else (given,):
            if not low <= zero_point <= high:
                raise node.find("zero_point").error(f"zero_point {zero_point} is outside {dtype}; use {low} to {high}")
            if zero_point and stated.get("scale") is None:
                raise node.find("zero_point").error("a zero point needs a scale; add one, or remove the zero point")


def read_data(node: Node, data: Node | Array, dtype: str, shape: Shape) -> Array:
    """The values of the tensor at `node`, which must fit its dtype and shape without a change."""
    if isinstance(data, Node):
        numbers = [_number(leaf, DTYPES[dtype]) for leaf in _leaves(data)]
        _require_shape(data, _nesting(data), len(numbers), shape)
        return np.array(numbers, dtype).reshape(shape)
    where = node.find("file")
    _require_shape(where, data.shape, data.size, shape)
    with np.errstate(all="ignore"):
        values = np.array(data, dtype, order="C")
    kept = np.isfinite(values) == np.isfinite(data) if DTYPES[dtype].kind == "float" else widen(values) == data
    if not kept.all():
        raise where.error(f"the file holds {data[~kept].flat[0]}, which is no {dtype} value; save it as {dtype}")
    return values.reshape(shape)


def _require_within_limits(shape: Shape, node: Node) -> None:
    if len(shape) > MAX_RANK:
        raise node.error(f"{len(shape)} axes are more than the limit of {MAX_RANK}; merge some")
    if (size := math.prod(shape)) > MAX_ELEMENTS:
        raise node.error(f"{size:,} elements are more than the limit of {MAX_ELEMENTS:,}; use a smaller shape")


def _require_shape(node: Node, found: Shape | None, count: int, shape: Shape) -> None:
    if count != math.prod(shape):
        raise node.error(f"there are {count} values, but shape {list(shape)} holds {math.prod(shape)}; change either")
    if found is None:
        raise node.error(f"the nested lists differ in length; nest them as shape {list(shape)}, or use one flat list")
    # Rows may be grouped in any way, but [3, 2] for [2, 3] is a transposed tensor.
    if not {math.prod(found[:i]) for i in range(len(found))} <= {math.prod(shape[:i]) for i in range(len(shape) + 1)}:
        raise node.error(f"the values are arranged as {list(found)}, but shape is {list(shape)}; change either")


def _open_npy(node: Node, name: str) -> Array:
    """Map the file, so that a header that lies allocates nothing."""
    path = node.path.parent / name
    if not os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` raises on a name that is too long)
        raise node.error(f"there is no file {path}; put it there, or correct the name")
    try:
        with np.errstate(over="raise"):
            array: Array = np.lib.format.open_memmap(path, mode="r")
    except Exception as error:  # numpy's header parser raises many kinds
        cause = textwrap.shorten(str(error), 100)
        raise node.error(f"{path} is not a readable .npy file ({cause}); write it with numpy.save") from None
    if array.dtype.kind not in "iufb" or not array.size:
        raise node.error(
            f"{path} holds {array.size} values of type {array.dtype.name}; it must hold integers or floats"
        )
    _require_within_limits(array.shape, node)
    return array


def _leaves(node: Node) -> Iterator[Node]:
    if isinstance(node.value, list):
        for child in node.value:
            yield from _leaves(child)
    else:
        yield node


def _nesting(node: Node) -> Shape | None:
    """The shape of nested lists; None if they are ragged."""
    if not isinstance(node.value, list):
        return ()
    inner = {_nesting(child) for child in node.value}
    shape = inner.pop() if len(inner) == 1 else None
    return None if shape is None else (len(node.value), *shape)


def _number(node: Node, dtype: DType) -> float:
    text = node.value.lower().replace(".inf", "inf").replace(".nan", "nan") if isinstance(node.value, str) else ""
    if dtype.kind == "bool":
        if text not in _TRUTH:
            raise node.error(f"data holds {node.quote()}; it takes true or false, or 1 or 0")
        return _TRUTH[text]
    whole = dtype.kind != "float" and text.lstrip("+-").isdigit()  # int64 needs every digit, and a float's -0 its sign
    try:
        number = int(text, 16) if "0x" in text else int(text) if whole else float(text)
    except ValueError:
        raise node.error(f"data holds {node.quote()}; it takes numbers, with commas between them") from None
    low, high = dtype.bounds
    if dtype.kind == "float":
        half_step = math.ldexp(dtype.epsilon / 4, math.frexp(high)[1])  # from there on, it rounds to infinity
        if abs(number) >= high + half_step and "inf" not in text:
            raise node.error(f"{node.quote()} is out of range for {dtype.name}; write .inf if you mean it")
        return number
    if not low <= number <= high or number != int(number):
        cause = "not a whole number" if low <= number <= high else f"out of range for {dtype.name}"
        raise node.error(f"{node.quote()} is {cause}; data holds whole stored values from {low} to {high}")
    return int(number)
