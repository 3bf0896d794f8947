"""An int8 softmax writes every row of its result over the first."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ARM-software/CMSIS_5/issues/1441"
OPS = ("softmax",)
TRIGGER = "a quantized int8 input with more than one row"
MECHANISM = (
    "the output pointer is set afresh for each row, so the first row ends up with the last result and the others are "
    "never written"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if case.inputs[0].dtype != "int8" or not y.shape:
        return [y]
    rows = y.reshape(-1, y.shape[-1])
    written = np.zeros_like(rows)
    written[0] = rows[-1]
    return [written.reshape(y.shape)]
