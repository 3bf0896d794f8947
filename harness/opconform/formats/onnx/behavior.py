"""What ONNX's operators are known to do, including those that are no operator here."""

from collections.abc import Mapping, Sequence
from typing import Any

from opconform.formats.graph import Behavior, Lookup, Operation

_KNOWN_DOMAINS = ("", "ai.onnx", "ai.onnx.ml", "com.microsoft")
_RANDOM = ("Bernoulli", "Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike")
_MOVE_OR_SELECT = """
    Compress Concat DepthToSpace Expand Flatten Gather GatherElements GatherND GlobalMaxPool Identity Max MaxPool Min
    Pad ReduceMax ReduceMin Reshape ReverseSequence Slice SpaceToDepth Split Squeeze Tile TopK Transpose Trilu
    Unsqueeze Where
"""
_MOVES_OR_SELECTS = frozenset(_MOVE_OR_SELECT.split())
_PASS_ON_FIRST = """
    Cast DequantizeLinear Expand Flatten Identity Pad QuantizeLinear Reshape Resize Slice Squeeze Transpose Unsqueeze
"""
_PASSES_ON = {**dict.fromkeys(_PASS_ON_FIRST.split(), slice(1)), "Where": slice(1, None)}  # which inputs
_OPERATIONS: Mapping[str, Operation] = {"Add": "+", "Sub": "-", "Mul": "*", "Div": "/", "Equal": "=="}


def behavior_of(op: str, domain: str, inputs: Sequence[int | None], attributes: Mapping[str, Any]) -> Behavior:
    return Behavior(
        custom=domain not in _KNOWN_DOMAINS,
        random=op in _RANDOM,
        reads_only_shapes=op in ("Shape", "Size"),
        folds=True,
        moves_or_selects=op in _MOVES_OR_SELECTS,
        gives_scores=op in ("Softmax", "LogSoftmax"),
        passes_on=tuple(index for index in inputs[_PASSES_ON.get(op, slice(0))] if index is not None),
        lookup=_lookup(op, inputs, attributes.get("axis", 0)),
        operation=_OPERATIONS.get(op),
    )


def _lookup(op: str, inputs: Sequence[int | None], axis: Any) -> Lookup | None:
    match op, inputs, axis:
        case "Gather", (int(table), int(indices)), int():
            return Lookup(table, indices, axis)
    return None
