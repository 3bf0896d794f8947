"""unpack into a single part drops every axis of length 1."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/apache/tvm/pull/8942"
OPS = ("unpack",)
TRIGGER = "axis 0 of length 1, and another axis of length 1"
MECHANISM = "a single part is made by a squeeze, which for axis 0 is given no axis and so removes all that it can"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if case.attrs["axis"] == 0 and x.shape[0] == 1:
        return [np.squeeze(x.values).copy()]
    return list(ops.references(case))
