"""A float transpose_conv mixes up the input and output channels of its filter."""

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/Tencent/TNN/pull/205"
OPS = ("transpose_conv",)
TRIGGER = "a float filter, two spatial axes, more than one input channel and more than one output channel"
MECHANISM = "the filter is stored with its input channels outermost, and is repacked as if its output channels were"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    weights = case.inputs[1]
    if not weights.is_float or len(weights.shape) != 4:
        return list(ops.references(case))
    stored = rearrange(weights.values, weights.layout, "IOHW")
    misread = stored.reshape(weights.extent("O"), weights.extent("I"), *weights.spatial)
    seen = np.ascontiguousarray(rearrange(misread, "OIHW", weights.layout))
    return list(ops.references(case.with_input(1, weights.with_values(seen))))
