"""Operators that sum along axes."""

from opconform.core.case import Case
from opconform.formats.tflite.entry import Attributes, Builtin
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.parts import USUAL_VERSIONS, integers, option

_WIDE_ROW = 512  # LiteRT's 8-bit softmax aborts once a row's exponentials sum to this


def _read_axes(node: NodeReader, position: int) -> Attributes:
    """TFLite lets an axis stand twice."""
    return {"axes": tuple(dict.fromkeys(node.axes(position, "axes")))}


def _has_wide_rows(case: Case) -> bool:
    return case.output.is_quantized and case.output.shape[-1] >= _WIDE_ROW


_AXES = integers("axes")._replace(read=_read_axes)
_KEEP_DIMS = option("keepDims", "keep_dims", False)

TFLITE = {
    "mean": Builtin("MEAN", "ReducerOptions", [_KEEP_DIMS], operands=[0, _AXES], versions=USUAL_VERSIONS),
    "softmax": Builtin(
        "SOFTMAX", "SoftmaxOptions", [option("beta", "beta")], versions=USUAL_VERSIONS, may_abort=_has_wide_rows
    ),
}
