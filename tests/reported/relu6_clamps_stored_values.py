"""An int8 relu6 clamps its stored values to 0 and 6, whatever they stand for."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ARM-software/CMSIS_5/issues/1236"
OPS = ("relu6",)
TRIGGER = "quantized int8, with one quantization for input and output whose real 0 and 6 are not stored as 0 and 6"
MECHANISM = "the kernel works in place and has the two ends as constants, with no scale or zero point"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, out = case.inputs[0], case.output
    if x.dtype != "int8" or (x.scale, x.zero_point) != (out.scale, out.zero_point):
        return list(ops.references(case))
    return [np.asarray(x.values.clip(0, 6), np.int8)]
