"""What TFLite's builtins are known to do, including those that are no operator here."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from opconform.formats.graph import Behavior, Lookup

_READ_ONLY_SHAPES = ("SHAPE", "RANK")
_RANDOM = ("RANDOM_UNIFORM", "RANDOM_STANDARD_NORMAL", "MULTINOMIAL")
_VARIABLES: Mapping[str, Literal["set_up", "read", "assign"]] = {
    "CALL_ONCE": "set_up",
    "VAR_HANDLE": "set_up",
    "READ_VARIABLE": "read",
    "ASSIGN_VARIABLE": "assign",
}
# Values cannot tell these apart: a large 8-bit input holds every value, and so all that an average of it can give.
_MOVE_OR_SELECT = """
    BATCH_TO_SPACE_ND BROADCAST_TO CONCATENATION DEPTH_TO_SPACE DYNAMIC_UPDATE_SLICE EMBEDDING_LOOKUP EXPAND_DIMS
    FILL GATHER GATHER_ND MATRIX_DIAG MATRIX_SET_DIAG MAXIMUM MINIMUM MIRROR_PAD PACK PAD PADV2
    REDUCE_MAX REDUCE_MIN RESHAPE RESIZE_NEAREST_NEIGHBOR REVERSE_SEQUENCE REVERSE_V2 SELECT SELECT_V2 SLICE
    SPACE_TO_BATCH_ND SPACE_TO_DEPTH SPLIT SPLIT_V SQUEEZE STRIDED_SLICE TILE TOPK_V2 TRANSPOSE UNIQUE UNPACK
"""
_MOVES_OR_SELECTS = frozenset(_MOVE_OR_SELECT.split())
_PASSES_ON = {  # which operands
    **dict.fromkeys(("CAST", "EXPAND_DIMS", "RESHAPE", "SLICE", "SQUEEZE", "STRIDED_SLICE", "TRANSPOSE"), slice(1)),
    **dict.fromkeys(("SELECT", "SELECT_V2"), slice(1, None)),  # as where Keras wraps negative indices around
}


def behavior_of(operator: str, operands: Sequence[int | None], options: Mapping[str, Any]) -> Behavior:
    passed_on = operands[_PASSES_ON.get(operator, slice(0))]
    return Behavior(
        random=operator in _RANDOM,
        reads_only_shapes=operator in _READ_ONLY_SHAPES,
        moves_or_selects=operator in _MOVES_OR_SELECTS,
        passes_on=tuple(index for index in passed_on if index is not None),
        lookup=_lookup(operator, operands, options),
        variable=_VARIABLES.get(operator),
    )


def _lookup(operator: str, operands: Sequence[int | None], options: Mapping[str, Any]) -> Lookup | None:
    match operator, operands:
        case "GATHER", (int(table), int(indices)):
            return Lookup(table, indices, options.get("axis", 0))
        case "EMBEDDING_LOOKUP", (int(indices), int(table)):
            return Lookup(table, indices, 0)
    return None
