"""Operators that stack, cut, repeat, look up or rearrange values, and those that give a shape."""

from ai_edge_litert import schema_py_generated as schema

from opconform.core.case import Case
from opconform.formats.tflite.entry import Attributes, Builtin, Constant, Options, require
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.operators.movement import OUTPUT_SHAPE
from opconform.formats.tflite.parts import (
    USUAL_VERSIONS,
    fixed_option,
    integer,
    integers,
    option,
    rank_above,
)


def _pairs(attribute: str) -> Constant:
    """An operand that holds [before, after] for each spatial axis."""

    def read(node: NodeReader, position: int) -> Attributes:
        amounts = node.integers(position, attribute)
        return {attribute: tuple(zip(amounts[::2], amounts[1::2], strict=False))}

    return integers(attribute)._replace(read=read)


def _read_squeezed_axes(node: NodeReader) -> Attributes:
    axes = node.option("squeezeDims", ())
    return {"axes": () if axes is None else tuple(map(int, axes))}


def _has_int16_indices(case: Case) -> bool:
    return case.inputs[1].dtype == "int16"


def _require_symmetric_rows(case: Case) -> Case:
    table = case.inputs[1]
    if table.is_quantized and case.output.is_float:
        require(not table.zero_points.any(), "lookup that subtracts a zero point")
        require(
            bool(table.block_size) or not table.quantized_axis, "lookup with scales along another axis than the rows"
        )
    return case


def _batch_blocks(name: str, table: str, margins: str) -> Builtin:
    return Builtin(
        name,
        table,
        operands=[0, integers("block_shape"), _pairs(margins)],
        versions={"int8": 2, "int16": 4},
        features={3: lambda case: len(case.inputs[0].shape) != 4},
    )


_BLOCK_SIZE = option("blockSize", "block_size")
_AXIS = option("axis", "axis", 0)

TFLITE = {
    "split_v": Builtin(
        "SPLIT_V",
        "SplitVOptions",
        [fixed_option("numSplits", lambda case: len(case.outputs))],
        operands=[0, integers("sizes"), integer("axis")],
        versions={"int8": 2},
    ),
    "pack": Builtin(
        "PACK",
        "PackOptions",
        [_AXIS, fixed_option("valuesCount", lambda case: len(case.inputs))],
        versions=USUAL_VERSIONS,
    ),
    "unpack": Builtin(
        "UNPACK",
        "UnpackOptions",
        [_AXIS, fixed_option("num", lambda case: len(case.outputs))],
        versions={"int8": 2, "uint8": 2, "bool": 3, "int16": 4, "float16": 5, "bfloat16": 5},
    ),
    "expand_dims": Builtin("EXPAND_DIMS", "ExpandDimsOptions", operands=[0, integer("axis")]),
    "squeeze": Builtin(
        "SQUEEZE", "SqueezeOptions", [Options(lambda case: {"squeezeDims": case.attrs["axes"]}, _read_squeezed_axes)]
    ),
    "slice": Builtin(
        "SLICE",
        "SliceOptions",
        operands=[0, integers("begin", "bounds"), integers("sizes", "bounds")],
        versions={"int8": 2, "int16": 4, "float16": 8},
        features={5: rank_above(4)},
    ),
    "dynamic_update_slice": Builtin(
        "DYNAMIC_UPDATE_SLICE",
        "DynamicUpdateSliceOptions",
        versions={"float16": 3, "int16": 4, "bfloat16": 6},
        features={2: lambda case: case.inputs[2].dtype == "int64"},
    ),
    "reverse": Builtin(
        "REVERSE_V2", "ReverseV2Options", operands=[0, integers("axes")], versions={"bool": 2, "int8": 3}
    ),
    "space_to_depth": Builtin("SPACE_TO_DEPTH", "SpaceToDepthOptions", [_BLOCK_SIZE], versions={"int8": 2}),
    "depth_to_space": Builtin("DEPTH_TO_SPACE", "DepthToSpaceOptions", [_BLOCK_SIZE], versions={"int8": 2}),
    "space_to_batch_nd": _batch_blocks("SPACE_TO_BATCH_ND", "SpaceToBatchNDOptions", "pads"),
    "batch_to_space_nd": _batch_blocks("BATCH_TO_SPACE_ND", "BatchToSpaceNDOptions", "crops"),
    "gather_nd": Builtin(
        "GATHER_ND", "GatherNdOptions", versions={"int16": 3, "bool": 5}, features={4: _has_int16_indices}
    ),
    "embedding_lookup": Builtin(
        "EMBEDDING_LOOKUP",
        prepare=_require_symmetric_rows,
        features={4: lambda case: case.inputs[1].dtype == "int4" or len(case.inputs[1].scales) > 1},
    ),
    "tile": Builtin("TILE", "TileOptions", operands=[0, integers("multiples")], versions={"int8": 3}),
    "broadcast_to": Builtin(
        "BROADCAST_TO",
        "BroadcastToOptions",
        operands=[0, OUTPUT_SHAPE],
        versions={"int8": 3, "int16": 3},
        features={2: lambda case: True},  # version 1 was withdrawn
    ),
    "fill": Builtin(
        "FILL", "FillOptions", operands=[OUTPUT_SHAPE, 0], versions={"bool": 2, "int8": 3, "int16": 3, "float16": 4}
    ),
    "shape": Builtin(
        "SHAPE",
        "ShapeOptions",
        [fixed_option("outType", lambda case: getattr(schema.TensorType, case.output.dtype.upper()))],
    ),
    "broadcast_args": Builtin("BROADCAST_ARGS"),
}
