"""An int16 conv works on pairs of pixels, and loses its place when the output's width is odd."""

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/ARM-software/CMSIS_5/issues/1168"
OPS = ("conv",)
TRIGGER = (
    "int16, two spatial axes, a square image, filter and output, one stride for both axes, no dilation, one group, "
    "even numbers of input and output channels, and an odd output width"
)
MECHANISM = (
    "windows are collected and two are multiplied at each odd column, so a row's last window waits in the buffer "
    "and displaces the second of the next row; results are stored one after another, and the end of the output "
    "stays unwritten"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    out, y = case.output, ops.reference(case)
    if x.dtype != "int16" or len(x.shape) != 4:
        return [y]
    square = all(len(set(pair)) == 1 for pair in (x.spatial, weights.spatial, out.spatial, case.attrs["stride"]))
    plain = set(case.attrs["dilation"]) == {1} and weights.extent("I") == x.channels
    side = out.spatial[1]
    if not (square and plain) or x.channels % 2 or out.channels % 2 or side % 2 == 0:
        return [y]
    waiting, stored = [], []
    for pixel in range(side * side):
        waiting.append(pixel)
        if pixel % side % 2:
            stored += waiting[:2]
            waiting = []
    right = rearrange(y, out.layout, "NHWC")
    pixels = right.reshape(len(right), side * side, -1)
    wrong = np.zeros_like(pixels)
    wrong[:, : len(stored)] = pixels[:, stored]
    return [np.ascontiguousarray(rearrange(wrong.reshape(right.shape), "NHWC", out.layout))]
