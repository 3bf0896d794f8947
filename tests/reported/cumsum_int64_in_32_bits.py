"""An int64 cumsum wraps at 32 bits."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/issues/35837"
OPS = ("cumsum",)
TRIGGER = "int64 values or running sums outside the range of int32"
MECHANISM = "the sums are kept in int32 and widened afterwards"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out = next(iter(ops.references(case)))
    return [out.astype(np.int32).astype(np.int64) if case.inputs[0].dtype == "int64" else out]
