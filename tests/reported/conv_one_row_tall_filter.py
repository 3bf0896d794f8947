"""An int8 conv of one row takes a filter of several rows for a filter of one."""

import math

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/ARM-software/CMSIS_5/issues/1542"
OPS = ("conv",)
TRIGGER = (
    "int8 input and filter, two spatial axes, one group, an input of height 1, a filter higher than 1, no dilation "
    "along the width, and an output width that is a multiple of 4"
)
MECHANISM = (
    "the choice of the 1 by n kernel does not look at the filter's height, so the weights are read as if each "
    "output channel had one row, and only one row of output is written"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    out, y = case.output, ops.reference(case)
    if (x.dtype, weights.dtype, len(x.shape)) != ("int8", "int8", 4) or weights.extent("I") != x.channels:
        return [y]
    if x.spatial[0] != 1 or weights.spatial[0] == 1 or case.attrs["dilation"][1] != 1 or out.spatial[1] % 4:
        return [y]
    flat = rearrange(weights.values, weights.layout, "OHWI").ravel()
    shape = (out.channels, 1, weights.spatial[1], x.channels)
    one_row = rearrange(flat[: math.prod(shape)].reshape(shape), "OHWI", weights.layout)
    padding = case.attrs["padding"]
    misread = case.with_input(1, weights.with_values(np.ascontiguousarray(one_row)))
    misread = misread.with_attrs(padding=padding if isinstance(padding, str) else ((0, 0), padding[1]))
    wrong = np.zeros_like(y)
    rearrange(wrong, out.layout, "NHWC")[:, :1] = rearrange(ops.reference(ops.shaped(misread)), out.layout, "NHWC")
    return [wrong]
