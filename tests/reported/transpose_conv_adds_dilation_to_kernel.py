"""A dilated transpose_conv works out the wrong length for its output."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/issues/2518"
OPS = ("transpose_conv",)
TRIGGER = (
    "float32 input and weights, valid or stated padding, no output_size, and a dilation above 1 on an axis whose "
    "kernel does not have two taps"
)
MECHANISM = "the kernel's span is taken as kernel + dilation - 1, and not as (kernel - 1) times dilation + 1"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    attrs = case.attrs
    y = ops.reference(case)
    if not x.dtype == weights.dtype == "float32" or attrs["output_size"] or attrs["padding"] in ("same", "same_lower"):
        return [y]
    axes = [axis for axis, letter in enumerate(case.output.layout) if letter in "DHW"]
    for axis, taps, dilation in zip(axes, weights.spatial, attrs["dilation"], strict=True):
        length = y.shape[axis] - (taps - 2) * (dilation - 1)
        if length < 1:
            raise RuntimeError("the output would be empty")
        if length > y.shape[axis]:
            y = np.pad(y, [(0, (length - y.shape[axis]) * (other == axis)) for other in range(y.ndim)])
        y = np.take(y, np.arange(length), axis)
    return [y]
