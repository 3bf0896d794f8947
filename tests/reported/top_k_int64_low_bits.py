"""An int64 top_k ranks and returns only the low 32 bits."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/issues/35824"
OPS = ("top_k",)
TRIGGER = "int64 values outside the range of int32"
MECHANISM = "the input is narrowed to int32 before it is sorted"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if x.dtype == "int64":
        case = case.with_input(0, x.with_values(x.values.astype(np.int32).astype(np.int64)))
    return list(ops.references(case))
