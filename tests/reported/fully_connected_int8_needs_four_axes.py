"""An int8 fully_connected ends the process unless its input has four axes."""

import os

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/41816"
OPS = ("fully_connected",)
TRIGGER = "an int8 input of fewer than four axes"
MECHANISM = (
    "the input's height, width and channels are looked up whatever its rank, and the look-up of a missing axis "
    "fails an assertion"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if x.dtype == "int8" and len(x.shape) < 4:
        os.abort()
    return list(ops.references(case))
