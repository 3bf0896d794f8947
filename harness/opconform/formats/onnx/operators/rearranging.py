"""Operators that stack, cut, repeat, look up or rearrange values, and those that give a shape."""

from collections.abc import Sequence

from opconform.core.case import Case
from opconform.formats.onnx.builder import Builder
from opconform.formats.onnx.entry import Entry, single_node
from opconform.formats.onnx.operators.movement import split
from opconform.ops import is_valid
from opconform.ops.attributes import from_first
from opconform.ops.movement.slices import box


def _only_valid(entry: Entry) -> Entry:
    """Decline invalid cases, where the nodes that stand for the operator have rules of their own."""

    def build(graph: Builder, case: Case, x: str) -> str | Sequence[str]:
        if not is_valid(case):
            raise NotImplementedError(f"ONNX has no single node that could refuse this invalid {case.op}")
        return entry(graph, case, x)

    return build


def _integers(graph: Builder, *values: int) -> str:
    return graph.constant(values, "int64")


def _pack(graph: Builder, case: Case, x: str) -> str:
    axis = case.attrs["axis"]
    parts = [graph.node("Unsqueeze", graph.operand(i), _integers(graph, axis)) for i in range(len(case.inputs))]
    return graph.node("Concat", *parts, axis=axis)


def _unpack(graph: Builder, case: Case, x: str) -> Sequence[str]:
    axis, count = case.attrs["axis"], len(case.outputs)
    parts = graph.node_with_outputs(count, "Split", x, _integers(graph, *[1] * count), axis=axis)
    return [graph.node("Squeeze", part, _integers(graph, axis)) for part in parts]


def _squeeze(graph: Builder, case: Case, x: str) -> str:
    axes = case.attrs["axes"]
    if is_valid(case) and len(unique := sorted(set(from_first(axes, case)))) < len(axes):  # ONNX takes each once
        axes = unique
    return graph.node("Squeeze", x, _integers(graph, *axes)) if axes else graph.node("Squeeze", x)


def _slice(graph: Builder, case: Case, x: str) -> str:
    starts, ends = zip(*((part.start, part.stop) for part in box(case)), strict=True)
    return graph.node("Slice", x, _integers(graph, *starts), _integers(graph, *ends))


def _reverse(graph: Builder, case: Case, x: str) -> str:
    axes = case.attrs["axes"]
    back, past_first = (_integers(graph, *[number] * len(axes)) for number in (-1, -(2**62)))
    return graph.node("Slice", x, back, past_first, _integers(graph, *axes), back)


def _channels_first(op: str) -> Entry:
    def build(graph: Builder, case: Case, x: str) -> str:
        y = graph.node(op, graph.transpose(x, "NHWC", "NCHW"), blocksize=case.attrs["block_size"])
        return graph.transpose(y, "NCHW", "NHWC")

    return build


def _gather_nd(graph: Builder, case: Case, x: str) -> str:
    if case.inputs[1].dtype != "int64":
        raise NotImplementedError("ONNX's GatherND takes only int64 indices")
    return graph.node("GatherND", x, graph.operand(1))


def _embedding_lookup(graph: Builder, case: Case, indices: str) -> str:
    return graph.node("Gather", graph.real_operand(1) if case.output.is_float else graph.operand(1), indices)


def _expand(graph: Builder, case: Case, x: str) -> str:
    return graph.node("Expand", x, _integers(graph, *case.output.shape))


def _shape(graph: Builder, case: Case, x: str) -> str:
    if case.output.dtype != "int64":
        raise NotImplementedError("ONNX's Shape gives only int64")
    return graph.node("Shape", x)


ONNX = {
    "split_v": split,
    "pack": _pack,
    "unpack": _only_valid(_unpack),
    "expand_dims": lambda graph, case, x: graph.node("Unsqueeze", x, _integers(graph, case.attrs["axis"])),
    "squeeze": _squeeze,
    "slice": _only_valid(_slice),
    "reverse": _only_valid(_reverse),
    "space_to_depth": _channels_first("SpaceToDepth"),
    "depth_to_space": _channels_first("DepthToSpace"),
    "gather_nd": _only_valid(_gather_nd),
    "gather_elements": single_node("GatherElements", {"axis": "axis"}),
    "scatter_nd": single_node("ScatterND"),
    "embedding_lookup": _only_valid(_embedding_lookup),
    "tile": lambda graph, case, x: graph.node("Tile", x, _integers(graph, *case.attrs["multiples"])),
    "broadcast_to": _only_valid(_expand),
    "fill": _only_valid(_expand),
    "shape": _shape,
}
