"""Operators that only move values."""

from dataclasses import replace
from typing import Any

import numpy as np

from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.core.tensor import Tensor
from opconform.formats.graph import LeftOut
from opconform.formats.tflite.entry import Attributes, Builtin, Constant, Options, require
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.parts import (
    USUAL_VERSIONS,
    fixed_option,
    int32_constant,
    integer,
    integers,
    option,
    rank_above,
)
from opconform.ops.attributes import from_first
from opconform.ops.padding import FILL_MODES, fill_value

_MIRROR_MODES = {"reflect": 0, "symmetric": 1}


def _read_pads(node: NodeReader, position: int) -> Attributes:
    amounts = node.integers(position, "paddings")
    return {"pads": tuple(zip(amounts[::2], amounts[1::2], strict=False))}


def _write_pad_value(case: Case) -> Tensor | None:
    x, mode = case.inputs[0], case.attrs["mode"]
    if mode == "zero":
        return None
    value = np.array(fill_value(x, mode, case.attrs["value"]), x.dtype)
    return replace(x, shape=(), data=value, constant=True)


def _read_pad_value(node: NodeReader, position: int) -> Attributes:
    if node.operand(position) is None:
        return {}
    stored, x = node.constant(position, "padding value").item(0), node.x.as_tensor()
    value = (stored - int(x.zero_points[0])) * float(x.scales[0])
    if not abs(value) <= FLOAT32_MAX or fill_value(x, "constant", float32(value)) != stored:
        raise LeftOut(f"no finite float32 stands for its padding value {stored}")
    return {"mode": "constant", "value": value}


def _write_mirror_mode(case: Case) -> dict[str, Any]:
    mode = case.attrs["mode"]
    require(mode in _MIRROR_MODES, f"{mode} padding")
    return {"mode": _MIRROR_MODES[mode]}


def _read_shape(node: NodeReader, position: int) -> Attributes:
    """The output's shape says it, but it must not depend on the model's input."""
    if node.operand(position):
        node.constant(position, "shape")
    return {}


def _read_permutation(node: NodeReader, position: int) -> Attributes:
    return {"perm": tuple(node.axes(position, "permutation"))}


def _write_masks(case: Case) -> dict[str, Any]:
    """TFLite wraps and clamps bounds as Python does, so only shrinking needs a mask."""
    return {"shrinkAxisMask": sum({1 << axis for axis in from_first(case.attrs["shrink_axes"], case)})}


def _read_masks(node: NodeReader) -> Attributes:
    """Turn masks, and axes that the operands do not mention, into plain bounds."""

    def masked(mask: str, axis: int) -> bool:
        return bool(node.option(mask, 0) >> axis & 1)

    stated = list(zip(*(node.integers(position, "bounds") for position in (1, 2, 3)), strict=False))
    slices, shrunk = [], []
    for axis, size in enumerate(node.x.shape):
        begin, end, stride = stated[axis] if axis < len(stated) else (0, size, 1)
        first, past = (0, size) if stride > 0 else (size - 1, -size - 1)
        begin = first if masked("beginMask", axis) else min(max(begin, -size - 1), size)
        end = past if masked("endMask", axis) else min(max(end, -size - 1), size)
        if masked("shrinkAxisMask", axis):
            shrunk.append(axis)
            begin, end, stride = begin % size, begin % size + 1, 1
        slices.append((begin, end, stride))
    bounds = dict(zip(("begin", "end", "strides"), zip(*slices, strict=True), strict=False))
    return {**bounds, "shrink_axes": tuple(shrunk)}


_PADS = integers("pads")._replace(read=_read_pads)
_PAD = Builtin(
    "PAD",
    "PadOptions",
    operands=[0, _PADS, Constant(_write_pad_value, _read_pad_value)],
    versions={**USUAL_VERSIONS, "bool": 5},
    features={4: rank_above(4)},
    when=lambda case: case.attrs["mode"] == "zero",
)
_MIRROR_MODE = Options(_write_mirror_mode, lambda node: {"mode": node.enum("mode", _MIRROR_MODES)})
OUTPUT_SHAPE = Constant(lambda case: int32_constant(case.output.shape), _read_shape)
_NEW_SHAPE = fixed_option("newShape", lambda case: case.output.shape)

TFLITE = {
    "pad": (
        _PAD,
        replace(_PAD, name="PADV2", options_table="PadV2Options", when=lambda case: case.attrs["mode"] in FILL_MODES),
        Builtin("MIRROR_PAD", "MirrorPadOptions", [_MIRROR_MODE], operands=[0, _PADS], versions=USUAL_VERSIONS),
    ),
    "reshape": Builtin("RESHAPE", "ReshapeOptions", [_NEW_SHAPE], operands=[0, OUTPUT_SHAPE]),
    "concatenation": Builtin(
        "CONCATENATION", "ConcatenationOptions", [option("axis", "axis", 0)], versions={**USUAL_VERSIONS, "float16": 6}
    ),
    "split": Builtin(
        "SPLIT",
        "SplitOptions",
        [option("numSplits", "num_splits")],
        operands=[integer("axis"), 0],
        versions={"int8": 2, "int32": 3, "int16": 4},
    ),
    "gather": Builtin(
        "GATHER",
        "GatherOptions",
        [option("axis", "axis", 0), option("batchDims", "batch_dims", 0)],
        versions={"int8": 2, "bool": 3, "int16": 4},
        features={5: lambda case: case.attrs["batch_dims"] > 0},
    ),
    "transpose": Builtin(
        "TRANSPOSE",
        "TransposeOptions",
        operands=[0, integers("perm")._replace(read=_read_permutation)],
        versions={"int8": 2, "bool": 3, "int16": 5, "bfloat16": 8, "float16": 9},
        features={4: rank_above(4), 6: rank_above(5), 8: rank_above(6)},
    ),
    "strided_slice": Builtin(
        "STRIDED_SLICE",
        "StridedSliceOptions",
        [Options(_write_masks, _read_masks)],
        operands=[0, integers("begin", "bounds"), integers("end", "bounds"), integers("strides", "bounds")],
        versions={"int8": 2, "int16": 2, "bool": 3},
        features={4: rank_above(4)},
    ),
}
