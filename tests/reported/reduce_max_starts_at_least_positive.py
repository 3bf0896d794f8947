"""A float32 reduce_max never gives less than the least positive normal number."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/pull/5494"
OPS = ("reduce_max",)
TRIGGER = "float32, where all the values that make one result lie below the least positive normal number"
MECHANISM = "the running maximum starts at the least positive normal float, and not at the most negative one"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if case.inputs[0].dtype == "float32":
        start = np.finfo(np.float32).tiny
        y = np.where(y < start, start, y)
    return [y]
