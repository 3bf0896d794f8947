"""A float prelu gives NaN for an infinite input."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/issues/28489"
OPS = ("prelu",)
TRIGGER = "float32, and an input of either infinity"
MECHANISM = "both sides are multiplied by a mask of 0 or 1 and then added, and infinity times 0 is NaN"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32":
        return [y]
    return [np.where(np.isinf(x.values), np.float32(np.nan), y)]
