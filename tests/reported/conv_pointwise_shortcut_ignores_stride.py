"""A float 1x1 conv multiplies its input as it lies in memory, although it has a stride or padding."""

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange
from opconform.ops.window import geometry

SOURCE = "https://github.com/pytorch/pytorch/pull/54080"
OPS = ("conv",)
TRIGGER = "floats, two spatial axes, a 1 by 1 filter, and a stride above 1 or some padding"
MECHANISM = (
    "the gathering of patches is skipped for every 1 by 1 filter, so each image's planes are read as a matrix with "
    "the output's number of pixels to a row"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    if not (x.is_float and weights.is_float) or len(x.shape) != 4 or weights.spatial != (1, 1):
        return list(ops.references(case))
    if all(window.stride == 1 and not any(window.padding) for window in geometry.windows_of(case)):
        return list(ops.references(case))
    batch, depth, (height, width) = x.shape[0], weights.extent("I"), case.output.spatial
    memory = rearrange(x.values, x.layout, "NCHW").ravel()
    starts = np.arange(batch * x.channels // depth) * (depth * x.spatial[0] * x.spatial[1])
    places = starts[:, None] + np.arange(depth * height * width)
    planes = memory.take(places, mode="wrap").reshape(batch, x.channels, height, width)
    seen = x.with_values(np.ascontiguousarray(rearrange(planes, "NCHW", x.layout)))
    return list(ops.references(case.with_input(0, seen).with_attrs(stride=(1, 1), padding="valid")))
