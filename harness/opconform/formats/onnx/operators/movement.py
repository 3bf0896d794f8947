"""Operators that only move values."""

from collections.abc import Sequence

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats.onnx.builder import Builder
from opconform.formats.onnx.entry import single_node
from opconform.ops import is_valid
from opconform.ops.movement.strided_slice import kept_indices
from opconform.ops.padding import FILL_MODES, fill_value


def pad(graph: Builder, x: str, like: Tensor, pairs: Sequence[tuple[int, int]], mode: str, value: float) -> str:
    if mode == "symmetric":
        raise NotImplementedError("ONNX has no symmetric padding")
    if mode == "wrap":
        graph.require_opset(19, "wrap padding")
    amounts = graph.constant(befores_then_afters(pairs), "int64")
    if mode in FILL_MODES:
        return graph.node("Pad", x, amounts, graph.constant(fill_value(like, mode, value), like.dtype))
    return graph.node("Pad", x, amounts, mode=mode)


def befores_then_afters(pairs: Sequence[tuple[int, int]]) -> list[int]:
    return [pair[side] for side in (0, 1) for pair in pairs]


def _pad(graph: Builder, case: Case, x: str) -> str:
    return pad(graph, x, case.inputs[0], case.attrs["pads"], case.attrs["mode"], case.attrs["value"])


def _strided_slice(graph: Builder, case: Case, x: str) -> str:
    """Slice with indices from 0, because going backwards, Slice clamps otherwise than Python."""
    if not is_valid(case):
        raise NotImplementedError("ONNX has no single node that could refuse this invalid slice")
    kept = kept_indices(case)
    ends = [indices.stop if indices.stop >= 0 else -(2**62) for indices in kept]
    parts = [indices.start for indices in kept], ends, range(len(kept)), [indices.step for indices in kept]
    y = graph.node("Slice", x, *(graph.constant(list(part), "int64") for part in parts))
    return graph.reshape(y, case.output.shape) if case.attrs["shrink_axes"] else y


def split(graph: Builder, case: Case, x: str) -> Sequence[str]:
    if not is_valid(case):
        raise NotImplementedError("ONNX's Split takes the parts' lengths, which this invalid case does not have")
    lengths = graph.constant([y.shape[case.attrs["axis"]] for y in case.outputs], "int64")
    return graph.node_with_outputs(len(case.outputs), "Split", x, lengths, axis=case.attrs["axis"])


def _gather(graph: Builder, case: Case, x: str) -> str:
    if case.attrs["batch_dims"]:
        raise NotImplementedError("ONNX's Gather has no batch axes")
    if (case.inputs[1].values < 0).any():
        raise NotImplementedError("ONNX's Gather takes a negative index as one from the end")
    return graph.node("Gather", x, graph.operand(1), axis=case.attrs["axis"])


ONNX = {
    "pad": _pad,
    "reshape": lambda graph, case, x: graph.reshape(x, case.output.shape),
    "concatenation": single_node("Concat", {"axis": "axis"}, quantized="stored"),
    "split": split,
    "gather": _gather,
    "transpose": single_node("Transpose", {"perm": "perm"}, quantized="stored"),
    "strided_slice": _strided_slice,
}
