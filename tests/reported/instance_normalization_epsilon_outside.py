"""instance_normalization adds epsilon to the deviation, and not to the variance."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/opencv/opencv/pull/14747"
OPS = ("instance_normalization",)
TRIGGER = "float32, where epsilon is not negligible beside a channel's variance"
MECHANISM = "the divisor is the root of the variance plus epsilon, with epsilon outside the root"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.inputs[0].dtype != "float32":
        return list(ops.references(case))
    x, gain, bias = (tensor.wide for tensor in case.inputs)
    axes, channels = tuple(range(2, x.ndim)), (-1,) + (1,) * (x.ndim - 2)
    with np.errstate(all="ignore"):
        normal = (x - x.mean(axes, keepdims=True)) / (x.std(axes, keepdims=True) + case.attrs["epsilon"])
        return [(normal * gain.reshape(channels) + bias.reshape(channels)).astype(np.float32)]
