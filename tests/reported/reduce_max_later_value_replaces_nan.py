"""reduce_max and reduce_min forget a NaN that is not the last value."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/apache/tvm/pull/19755"
OPS = ("reduce_max", "reduce_min")
TRIGGER = "a float input with a NaN that is followed by a number along the reduced axes"
MECHANISM = "the running extreme is kept only where an ordered comparison holds, so the next value replaces a NaN"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0].values
    (out,) = ops.references(case)
    if "float" not in case.inputs[0].dtype or not np.isnan(x).any() or out.size == x.size:
        return [out]
    axes = sorted({axis % x.ndim for axis in case.attrs["axes"] or range(x.ndim)})
    rows = np.moveaxis(x, axes, range(len(axes))).reshape(-1, out.size)
    beats = np.greater if case.op == "reduce_max" else np.less
    best = rows[0]
    for row in rows[1:]:
        best = np.where(beats(best, row), best, row)
    return [best.reshape(out.shape)]
