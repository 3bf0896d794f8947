"""Operators that work along axes."""

from collections.abc import Mapping

from opconform.core.case import Case
from opconform.formats.graph import LeftOut
from opconform.formats.tflite.entry import Attributes, Builtin, Options
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.parts import USUAL_VERSIONS, fixed_option, integer, integers, option

_TYPE_CODES = {"int32": 2, "int64": 4}  # of the schema's TensorType
_INT8_VERSIONS = {"int8": 2}


def _read_axes(node: NodeReader, position: int) -> Attributes:
    """TFLite lets an axis stand twice."""
    return {"axes": tuple(dict.fromkeys(node.axes(position, "axes")))}


def _read_no_activation(node: NodeReader) -> Attributes:
    if node.option("fusedActivationFunction", 0):
        raise LeftOut("it has a fused activation, which TFLite's kernels refuse here")
    return {}


def _has_int16(case: Case) -> bool:
    return any(y.dtype == "int16" for y in case.outputs)


def _reducer(name: str, versions: Mapping[str, int]) -> Builtin:
    return Builtin(name, "ReducerOptions", [_KEEP_DIMS], operands=[0, _AXES], versions=versions)


def _search(name: str, options_table: str) -> Builtin:
    output_type = fixed_option("outputType", lambda case: _TYPE_CODES.get(case.output.dtype, 0))
    return Builtin(name, options_table, [output_type], operands=[0, integer("axis")], versions={"int8": 2, "bool": 3})


_AXES = integers("axes")._replace(read=_read_axes)
_KEEP_DIMS = option("keepDims", "keep_dims", False)

TFLITE = {
    "mean": _reducer("MEAN", USUAL_VERSIONS),
    "sum": _reducer("SUM", _INT8_VERSIONS),
    "reduce_prod": _reducer("REDUCE_PROD", {"int8": 2, "int16": 2}),
    "reduce_max": _reducer("REDUCE_MAX", USUAL_VERSIONS),
    "reduce_min": _reducer("REDUCE_MIN", USUAL_VERSIONS),
    "reduce_all": _reducer("REDUCE_ALL", {}),
    "arg_max": _search("ARG_MAX", "ArgMaxOptions"),
    "arg_min": _search("ARG_MIN", "ArgMinOptions"),
    "top_k": Builtin(
        "TOPK_V2", "TopKV2Options", operands=[0, integer("k")], versions=_INT8_VERSIONS, features={3: _has_int16}
    ),
    "cumsum": Builtin(
        "CUMSUM",
        "CumsumOptions",
        [option("exclusive", "exclusive", False), option("reverse", "reverse", False)],
        operands=[0, integer("axis")],
    ),
    "l2_normalization": Builtin(
        "L2_NORMALIZATION", "L2NormOptions", [Options(lambda case: {}, _read_no_activation)], versions=_INT8_VERSIONS
    ),
    "log_softmax": Builtin("LOG_SOFTMAX", "LogSoftmaxOptions", versions=_INT8_VERSIONS),
    "softmax": Builtin(
        "SOFTMAX", "SoftmaxOptions", [option("beta", "beta")], versions={**USUAL_VERSIONS, "float16": 4}
    ),
}
