"""squeeze drops every axis of length 1, whichever it is told to drop."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/apache/tvm/pull/19966"
OPS = ("squeeze",)
TRIGGER = "named axes that leave another axis of length 1 in place"
MECHANISM = "the list of axes is never read, so the default of all axes of length 1 applies"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    (out,) = ops.references(case)
    return [np.squeeze(out)]
