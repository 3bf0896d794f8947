"""An int32 mean adds its values in 32 bits."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/125978"
OPS = ("mean",)
TRIGGER = "plain int32 whose sum over the axes does not fit int32"
MECHANISM = "the sum is kept in the input's type and wraps before it is divided by the count"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, out = case.inputs[0], case.output
    if x.dtype != "int32":
        return list(ops.references(case))
    axes = tuple({axis % len(x.shape) for axis in case.attrs["axes"]})
    total = x.wide.sum(axes, keepdims=True).astype(np.int32).astype(np.int64)
    return [(np.sign(total) * (np.abs(total) // (x.size // out.size))).astype(np.int32).reshape(out.shape)]
