"""select takes its output's shape only from the operands that have the most axes."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/apache/tvm/pull/10106"
OPS = ("select",)
TRIGGER = (
    "numpy broadcasting, where an operand with fewer axes is longer than 1 on an axis on which all those with the "
    "most axes have length 1"
)
MECHANISM = "operands of lower rank are left out when the common shape is worked out, so that axis keeps length 1"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if case.attrs["broadcasting"] == "numpy":
        shape = np.broadcast_shapes(*(x.shape for x in case.inputs if len(x.shape) == y.ndim))
        if shape != y.shape:
            y = y[tuple(slice(length) for length in shape)].copy()
    return [y]
