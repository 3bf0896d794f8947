"""Functions of one operand, cast and prelu."""

from collections.abc import Callable

from opconform.core.case import Case
from opconform.formats.tflite.entry import Builtin, Options
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.parts import USUAL_VERSIONS, option

_QUANTIZED_VERSIONS = {"int8": 2, "int16": 2}


def _widens_int4(case: Case) -> bool:
    return (case.inputs[0].dtype, case.output.dtype) == ("int4", "float32")


def _has_type(dtype: str) -> Callable[[Case], bool]:
    return lambda case: any(x.dtype == dtype for x in case.tensors)


def _ignore_types(node: NodeReader) -> dict[str, object]:
    """The options of a cast only repeat its tensors' types. No kernel reads them."""
    node.ignore("inDataType")
    node.ignore("outDataType")
    return {}


TFLITE = {
    "prelu": Builtin("PRELU"),
    "cast": Builtin(
        "CAST",
        "CastOptions",
        [Options(lambda case: {}, _ignore_types)],
        features={3: _has_type("int8"), 5: _has_type("float16"), 6: _widens_int4, 7: _has_type("bfloat16")},
    ),
    "sqrt": Builtin("SQRT", versions=_QUANTIZED_VERSIONS),
    "rsqrt": Builtin("RSQRT", versions=USUAL_VERSIONS),
    "square": Builtin("SQUARE", "SquareOptions"),
    "log": Builtin("LOG", versions=_QUANTIZED_VERSIONS),
    "exp": Builtin("EXP", "ExpOptions", versions=_QUANTIZED_VERSIONS),
    "sin": Builtin("SIN", versions={"float16": 2}),
    "cos": Builtin("COS", "CosOptions", versions={"float16": 2}),
    "elu": Builtin("ELU"),
    "gelu": Builtin(
        "GELU",
        "GeluOptions",
        [option("approximate", "approximate", False)],
        versions={"int8": 2, "uint8": 2, "float16": 3},
    ),
    "abs": Builtin("ABS", "AbsOptions", versions={**USUAL_VERSIONS, "int32": 5}),
    "neg": Builtin("NEG", "NegOptions"),
    "floor": Builtin("FLOOR"),
    "ceil": Builtin("CEIL"),
    "round": Builtin("ROUND"),
    "logical_not": Builtin("LOGICAL_NOT", "LogicalNotOptions"),
    "zeros_like": Builtin("ZEROS_LIKE", "ZerosLikeOptions"),
}
