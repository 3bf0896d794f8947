"""minimum and maximum lose a NaN beside an operand of one element."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/issues/21455"
OPS = ("minimum", "maximum")
TRIGGER = "float32 with a NaN in a and a b of a single element"
MECHANISM = "the loop for a scalar operand uses a comparison that does not pass NaN on, and so gives b"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    (out,) = ops.references(case)
    if a.dtype != "float32" or b.values.size != 1:
        return [out]
    return [np.where(np.isnan(a.values), b.values, out).astype(np.float32)]
