"""cast from a float to bool gives false for fractions."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/triton-lang/triton/issues/544"
OPS = ("cast",)
TRIGGER = "a float cast to bool, with a value that is not 0 but below 1 in magnitude"
MECHANISM = "the float is cut to an integer first, and that integer is compared with 0"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    y = ops.reference(case)
    if x.is_float and case.output.dtype == "bool":
        y = np.where(np.abs(x.wide) < 1, False, y)
    return [y]
