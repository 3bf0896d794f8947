"""An int32 reduce_min never gives more than -1."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/onnx/onnx-mlir/issues/1270"
OPS = ("reduce_min",)
TRIGGER = "int32, and values to reduce of which none is negative"
MECHANISM = "the running minimum starts from the greatest unsigned 32-bit number, which is -1 as a signed one"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    return [np.asarray(np.minimum(y, -1), np.int32) if case.inputs[0].dtype == "int32" else y]
