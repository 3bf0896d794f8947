"""logistic gives NaN for large positive inputs."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/clab/dynet/issues/1525"
OPS = ("logistic",)
TRIGGER = "float32 with a value above about 88.72, whose exponential overflows"
MECHANISM = "the exponential of x is divided by one more than itself, which is infinity over infinity"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    y = ops.reference(case)
    if x.dtype == "float32":
        y = np.where(x.wide > np.log(float(np.finfo(np.float32).max)), np.float32("nan"), y)
    return [y]
