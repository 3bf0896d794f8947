"""A float resize_nearest writes its channels-last output plane by plane."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/pull/54744"
OPS = ("resize_nearest",)
TRIGGER = "float32 with more than one channel and more than one output pixel"
MECHANISM = (
    "the output is allocated with channels last, like the input, but the kernel fills it in channels-first order"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if case.inputs[0].dtype != "float32":
        return [y]
    return [np.ascontiguousarray(y.transpose(0, 3, 1, 2)).reshape(y.shape)]
