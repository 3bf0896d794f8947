"""squeeze answers when it is told to drop an axis longer than 1."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/apache/tvm/issues/20185"
OPS = ("squeeze",)
TRIGGER = "a named axis whose length is not 1"
MECHANISM = "such an axis is passed over in silence instead of being reported"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    x, axes = case.inputs[0].values, case.attrs.get("axes") or ()
    if all(-x.ndim <= axis < x.ndim for axis in axes) and any(x.shape[axis] != 1 for axis in axes):
        return [np.squeeze(x, tuple({axis % x.ndim for axis in axes if x.shape[axis] == 1}))]
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(case))
