"""An int8 transpose_conv overruns its scratch buffer when the width has the greater stride."""

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/ARM-software/CMSIS-NN/pull/243"
OPS = ("transpose_conv",)
TRIGGER = (
    "int8, two spatial axes, no dilation, and a stride along the width that exceeds both the stride along the "
    "height and the filter's width; but not more than 16 input channels with both strides up to 2, which take "
    "another kernel"
)
MECHANISM = (
    "the width of the rolling buffer is sized with the height's stride, so resetting the buffer to the bias writes "
    "past its end, over the first bytes of the output that lies behind it"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    out, y = case.output, ops.reference(case)
    if x.dtype != "int8" or len(x.shape) != 4 or set(case.attrs["dilation"]) != {1}:
        return [y]
    (down, across), (height, width) = case.attrs["stride"], weights.spatial
    missing = max(width, across) - max(width, down)
    if missing <= 0 or (max(down, across) <= 2 and x.channels > 16):
        return [y]
    bias = case.inputs[2].values if len(case.inputs) > 2 else np.zeros(out.channels)
    spill = np.tile(bias.astype("<i4"), missing * max(height, down)).view(np.int8)[: y.size]
    image = rearrange(y, out.layout, "NHWC").copy()
    image.reshape(-1)[: spill.size] = spill
    return [np.ascontiguousarray(rearrange(image, "NHWC", out.layout))]
