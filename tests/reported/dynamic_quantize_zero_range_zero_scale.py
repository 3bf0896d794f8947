"""dynamic_quantize gives the scale 0 for an input of zeros."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/onnx/onnx/issues/8437"
OPS = ("dynamic_quantize",)
TRIGGER = "every element of the input is 0"
MECHANISM = (
    "the empty range is divided by 255 without a guard, so the scale is 0 and the zero point comes from 0 over 0"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y, step, zero = ops.references(case)
    if not np.any(case.inputs[0].data):
        step = np.zeros_like(step)
    return [y, step, zero]
