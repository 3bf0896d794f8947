"""leaky_relu swaps its two sides when the slope is above 1."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/24566"
OPS = ("leaky_relu",)
TRIGGER = "float32 with an alpha above 1"
MECHANISM = "the result is the greater of x and alpha times x, which picks the wrong one on both sides of 0"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, alpha = case.inputs[0], case.attrs["alpha"]
    if x.is_float and alpha > 1:
        with np.errstate(all="ignore"):
            return [np.asarray(np.maximum(x.data, np.float32(alpha) * x.data))]
    return [ops.reference(case)]
