"""dequantize refuses an int32 input with a zero point."""

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/25646"
OPS = ("dequantize",)
TRIGGER = "an int32 input with a zero point other than 0"
MECHANISM = "a check in front of the arithmetic demands that int32 has no zero point, and reports an error"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if x.dtype == "int32" and x.zero_points.any():
        raise RuntimeError("the zero point of an int32 input must be 0")
    return list(ops.references(case))
