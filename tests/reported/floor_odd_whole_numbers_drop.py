"""floor and ceil move odd whole numbers by one."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/DirectXMath/issues/17"
OPS = ("floor", "ceil")
TRIGGER = "float32 with an odd whole number, such as 105"
MECHANISM = "a half is subtracted or added and the tie is then rounded to the even neighbour"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, out = case.inputs[0], next(iter(ops.references(case)))
    if x.dtype != "float32":
        return [out]
    with np.errstate(all="ignore"):
        odd = (np.abs(x.values) < 2**23) & (np.mod(x.values.astype(np.float64), 2) == 1)
    return [np.where(odd, out + (1 if case.op == "ceil" else -1), out).astype(np.float32)]
