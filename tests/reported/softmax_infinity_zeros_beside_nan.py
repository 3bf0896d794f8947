"""softmax gives zeros beside an infinite input, where the whole row should be NaN."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/openvinotoolkit/openvino/issues/35897"
OPS = ("softmax", "axis_softmax")
TRIGGER = "float32 with plus infinity in a row of otherwise finite values"
MECHANISM = "the NaN of infinity less infinity does not reach the row's sum, so the other places come out as 0"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, out = case.inputs[0], next(iter(ops.references(case)))
    if x.dtype != "float32":
        return [out]
    axis = case.attrs.get("axis", -1)
    rows = np.isposinf(x.values).any(axis, keepdims=True) & ~np.isnan(x.values).any(axis, keepdims=True)
    return [np.where(rows, np.where(np.isposinf(x.values), np.nan, 0), out).astype(np.float32)]
