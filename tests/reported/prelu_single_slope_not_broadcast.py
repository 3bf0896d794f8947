"""A float prelu does not spread a single slope over the channels."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/65976"
OPS = ("prelu",)
TRIGGER = (
    "float32, an alpha of one element, more than one channel on the last axis, and a negative value past the first "
    "channel"
)
MECHANISM = (
    "the kernel reads one slope for each channel, so all but the first come from the memory behind alpha, here zeros"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, alpha = case.inputs
    if x.dtype != "float32" or alpha.size != 1 or not x.shape:
        return list(ops.references(case))
    slopes = np.zeros(x.shape[-1], np.float32)
    slopes[0] = alpha.values.item()
    return list(ops.references(case.with_input(1, alpha.with_values(slopes))))
