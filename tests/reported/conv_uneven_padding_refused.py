"""A float conv refuses padding that differs between the two ends of an axis."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/opencv/opencv/issues/20342"
OPS = ("conv",)
TRIGGER = "float32 with explicit padding that differs in front of and behind an axis"
MECHANISM = "the layer keeps one amount for each axis, and reports an error if two are given"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    padding = case.attrs["padding"]
    uneven = not isinstance(padding, str) and any(np.ptp(pair) for pair in padding)
    if case.inputs[0].dtype == "float32" and uneven:
        raise RuntimeError("asymmetric padding is not supported")
    return list(ops.references(case))
