"""cast from float32 to int64 gives the least int32 for large values."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/issues/35896"
OPS = ("cast",)
TRIGGER = "float32 to int64 with a value outside the range of int32"
MECHANISM = "the conversion is made to int32, whose overflow value is then widened"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    (out,) = ops.references(case)
    if x.dtype != "float32" or case.output.dtype != "int64":
        return [out]
    return [np.where(np.abs(x.values) < 2.0**31, out, -(2**31)).astype(np.int64)]
