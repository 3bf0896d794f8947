"""An int32 div is computed in float32."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/issues/35830"
OPS = ("div",)
TRIGGER = (
    "plain int32 with an operand beyond 2 to the 24 in magnitude, where the float32 quotient has another whole part"
)
MECHANISM = "both operands are converted to float32 and divided there, and the quotient is cut back to an integer"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    if a.dtype != "int32" or a.is_quantized:
        return [ops.reference(case)]
    quotient = np.trunc(a.data.astype(np.float32) / b.data.astype(np.float32)).astype(np.int64)
    op = ops.operator(case.op)
    y = op.activate(np.asarray(np.clip(quotient, -(2**31), 2**31 - 1)), case, op.arithmetic(case))
    return [np.asarray(y).astype(np.int32)]
