"""A uint8 dequantize gives huge positive numbers for values below the zero point."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/32579"
OPS = ("dequantize",)
TRIGGER = "uint8 with one scale, a zero point above 0, and a stored value below it"
MECHANISM = "the zero point is subtracted in unsigned 32-bit integers before the conversion to float"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "uint8" or not x.quantization.is_per_tensor:
        return [y]
    difference = x.wide - int(x.zero_points[0])
    with np.errstate(over="ignore"):
        wrapped = np.asarray(difference % 2**32, np.float32) * np.float32(x.scales[0])
    return [np.where(difference < 0, wrapped, y)]
