"""A float floor_mod of a very large dividend can lie outside the divisor's range."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/24861"
OPS = ("floor_mod",)
TRIGGER = "float32 with a dividend so large that the whole multiple of the divisor is rounded"
MECHANISM = "the remainder is taken as a - b * floor(a / b), with each step rounded to float32"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out = next(iter(ops.references(case)))
    if case.inputs[0].dtype != "float32":
        return [out]
    a, b = (tensor.values for tensor in case.inputs)
    with np.errstate(all="ignore"):
        large = np.isfinite(a) & (b != 0) & (np.abs(a) >= 2**24)
        return [np.where(large & np.isfinite(b), a - b * np.floor(a / b), out).astype(np.float32)]
