"""An int64 equal compares only the low 32 bits."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/issues/35826"
OPS = ("equal",)
TRIGGER = "int64 operands that differ only above their low 32 bits"
MECHANISM = "both operands are narrowed to int32 before they are compared"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    if a.dtype != "int64":
        return list(ops.references(case))
    return [np.asarray(a.values.astype(np.int32) == b.values.astype(np.int32))]
