"""A float conv reads a channels-first image as channels-last when its channels, height and width are equal."""

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/huggingface/candle/pull/3405"
OPS = ("conv",)
TRIGGER = "floats in NCHW with channels = height = width > 1, one group, and a filter other than 1 by 1"
MECHANISM = (
    "the strides of both layouts are then the same, so the kernel takes the input for NHWC and skips its conversion"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    if not (x.is_float and weights.is_float) or x.layout != "NCHW" or len(set(x.shape[1:])) != 1:
        return list(ops.references(case))
    if weights.extent("I") != x.channels or weights.spatial == (1, 1):
        return list(ops.references(case))
    seen = np.ascontiguousarray(rearrange(x.values, "NHWC", "NCHW"))
    return list(ops.references(case.with_input(0, x.with_values(seen))))
