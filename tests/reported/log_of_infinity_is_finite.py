"""log gives a finite number for positive infinity."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/uxlfoundation/oneDNN/pull/1382"
OPS = ("log",)
TRIGGER = "float32 with a value of positive infinity"
MECHANISM = (
    "the check for infinity has no effect, so its exponent goes through the ordinary formula and gives about 88.7"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    y = ops.reference(case)
    if x.dtype == "float32":
        y = np.where(np.isposinf(x.data), np.float32(128 * np.log(2)), y)
    return [y]
