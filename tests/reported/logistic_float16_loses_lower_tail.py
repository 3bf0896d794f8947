"""A float16 logistic loses its small results, and gives 0 from about -8 down."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ml-explore/mlx/pull/2666"
OPS = ("logistic",)
TRIGGER = "float16 with a negative value"
MECHANISM = "the result for the magnitude is rounded to float16 and then taken from 1, which cancels its digits"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    y = ops.reference(case)
    if x.dtype == "float16":
        one = np.float16(1)
        with np.errstate(all="ignore"):
            y = np.where(x.data < 0, one - one / (one + np.exp(-np.abs(x.data))), y)
    return [y]
