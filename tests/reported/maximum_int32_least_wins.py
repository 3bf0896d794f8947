"""An int32 maximum takes the least integer to be above every other negative one."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/33698"
OPS = ("maximum",)
TRIGGER = "int32, where one operand is -2147483648 and the other is also negative"
MECHANISM = (
    "operands are compared as sign and magnitude, in which the least integer has magnitude 0 and so ranks just "
    "below zero"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    a, b = case.inputs
    if a.dtype != "int32":
        return [y]
    least = np.int32(-(2**31))
    return [np.where(((a.values == least) | (b.values == least)) & (y < 0), least, y)]
