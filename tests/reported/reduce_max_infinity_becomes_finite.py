"""reduce_max of only minus infinity, and reduce_min of only plus infinity, give the type's finite limit."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/issues/32256"
OPS = ("reduce_max", "reduce_min")
TRIGGER = "float32, and several values to reduce that are all -inf for reduce_max or all +inf for reduce_min"
MECHANISM = "the running extreme starts from the greatest finite magnitude and not from infinity"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32" or x.size == y.size:
        return [y]
    low, high = x.bounds
    lost, start = (-np.inf, low) if case.op == "reduce_max" else (np.inf, high)
    return [np.where(y == lost, np.float32(start), y)]
