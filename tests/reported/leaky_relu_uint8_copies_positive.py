"""A uint8 leaky_relu copies its positive side without rescaling it."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/pull/37279"
OPS = ("leaky_relu",)
TRIGGER = "uint8 whose output has another scale or zero point than the input, with a value at or above the zero point"
MECHANISM = "only the negative side is requantized; other stored values go to the output as they are"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "uint8":
        return [y]
    return [np.where(x.wide >= x.zero_point, x.values, y)]
