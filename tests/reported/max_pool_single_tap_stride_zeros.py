"""A float max_pool with a 1x1 kernel and a stride gives zeros."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tfjs/issues/5920"
OPS = ("max_pool",)
TRIGGER = "float32, a 1 by 1 kernel, and an output whose shape differs from the input's, as under a stride above 1"
MECHANISM = (
    "only a 1 by 1 pool that keeps the shape is made a copy; the library declines any other, and the output stays "
    "unwritten"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, out = case.inputs[0], case.output
    if x.dtype == "float32" and tuple(case.attrs["kernel"]) == (1, 1) and out.shape != x.shape:
        return [np.zeros(out.shape, np.float32)]
    return list(ops.references(case))
