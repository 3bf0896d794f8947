"""batch_normalization normalizes by the statistics of its input."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/apache/tvm/issues/18703"
OPS = ("batch_normalization",)
TRIGGER = "a given mean or variance that differs from that of the input's channel"
MECHANISM = "the operator always runs in training mode and computes its own mean and variance"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0].values.astype(np.float64)
    axes = tuple(axis for axis in range(x.ndim) if axis != 1)
    if x.size:
        with np.errstate(all="ignore"):
            for place, found in ((3, x.mean(axes)), (4, x.var(axes))):
                given = case.inputs[place]
                case = case.with_input(place, given.with_values(found.astype(given.values.dtype).reshape(given.shape)))
    return list(ops.references(case))
