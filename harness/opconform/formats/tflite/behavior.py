"""What TFLite's builtins are known to do, including those that are no operator here."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from opconform.formats.graph import Behavior, Control, GraphTensor, Lookup, Operation, Variable

_READ_ONLY_SHAPES = ("SHAPE", "RANK")
_RANDOM = ("RANDOM_UNIFORM", "RANDOM_STANDARD_NORMAL", "MULTINOMIAL")
_WITH_STATE = ("LSTM", "RNN", "SVDF")  # how their names end
# Values cannot tell these apart: a large 8-bit input holds every value, and so all that an average of it can give.
_MOVE_OR_SELECT = """
    BATCH_TO_SPACE_ND BROADCAST_TO CONCATENATION DEPTH_TO_SPACE DYNAMIC_UPDATE_SLICE EMBEDDING_LOOKUP EXPAND_DIMS
    FILL GATHER GATHER_ND MATRIX_DIAG MATRIX_SET_DIAG MAXIMUM MINIMUM MIRROR_PAD PACK PAD PADV2
    REDUCE_MAX REDUCE_MIN RESHAPE RESIZE_NEAREST_NEIGHBOR REVERSE_SEQUENCE REVERSE_V2 SELECT SELECT_V2 SLICE
    SPACE_TO_BATCH_ND SPACE_TO_DEPTH SPLIT SPLIT_V SQUEEZE STRIDED_SLICE TILE TOPK_V2 TRANSPOSE UNIQUE UNPACK
"""
_MOVES_OR_SELECTS = frozenset(_MOVE_OR_SELECT.split())
_PASS_ON_FIRST = """
    CAST DEQUANTIZE EXPAND_DIMS MIRROR_PAD PAD QUANTIZE RESHAPE RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR REVERSE_V2
    SLICE SQUEEZE STRIDED_SLICE TRANSPOSE
"""
_PASSES_ON = {  # which operands
    **dict.fromkeys(_PASS_ON_FIRST.split(), slice(1)),
    **dict.fromkeys(("SELECT", "SELECT_V2"), slice(1, None)),  # as where Keras wraps negative indices around
}
_OPERATIONS: Mapping[str, Operation] = {"ADD": "+", "SUB": "-", "MUL": "*", "DIV": "/", "EQUAL": "=="}
_CONTROLS: Mapping[str, tuple[Literal["once", "call", "if", "while"], tuple[str, ...]]] = {
    "CALL_ONCE": ("once", ("initSubgraphIndex",)),
    "STABLEHLO_COMPOSITE": ("call", ("decompositionSubgraphIndex",)),
    "IF": ("if", ("thenSubgraphIndex", "elseSubgraphIndex")),
    "WHILE": ("while", ("condSubgraphIndex", "bodySubgraphIndex")),
}


def behavior_of(
    operator: str, operands: Sequence[int | None], options: Mapping[str, Any], first: GraphTensor | None
) -> Behavior:
    """`first` is the node's first operand."""
    passed_on = operands[_PASSES_ON.get(operator, slice(0))]
    kind, fields = _CONTROLS.get(operator, (None, ()))
    return Behavior(
        custom=operator.startswith("CUSTOM"),
        random=operator in _RANDOM,
        reads_only_shapes=operator in _READ_ONLY_SHAPES,
        folds=operator == "DENSIFY" or (operator == "DEQUANTIZE" and first is not None and first.dtype == "float16"),
        moves_or_selects=operator in _MOVES_OR_SELECTS,
        gives_scores=operator in ("SOFTMAX", "LOG_SOFTMAX"),
        passes_on=tuple(index for index in passed_on if index is not None),
        lookup=_lookup(operator, operands, options),
        operation=_OPERATIONS.get(operator),
        variable=_variable(operator, options),
        control=Control(kind, tuple(options.get(name, 0) for name in fields)) if kind else None,
    )


def updates_variables(operator: str) -> bool:
    """Whether the variable tensors among its operands are its state. Other operators only read them."""
    return operator.endswith(_WITH_STATE)


def _lookup(operator: str, operands: Sequence[int | None], options: Mapping[str, Any]) -> Lookup | None:
    match operator, operands:
        case "GATHER", (int(table), int(indices)):
            return Lookup(table, indices, options.get("axis", 0))
        case "EMBEDDING_LOOKUP", (int(indices), int(table)):
            return Lookup(table, indices, 0)
    return None


def _variable(operator: str, options: Mapping[str, Any]) -> Variable | None:
    if operator == "VAR_HANDLE":
        return Variable("handle", repr((options.get("container") or b"", options.get("sharedName") or b"")))
    return {"READ_VARIABLE": Variable("read"), "ASSIGN_VARIABLE": Variable("assign")}.get(operator)
