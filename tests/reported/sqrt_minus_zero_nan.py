"""sqrt and rsqrt give NaN for minus zero."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/53975"
OPS = ("sqrt", "rsqrt")
TRIGGER = "a float32 input of -0"
MECHANISM = "the guard against negative inputs tests only the sign bit"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    (out,) = ops.references(case)
    if x.dtype != "float32":
        return [out]
    return [np.where(np.signbit(x.values), np.nan, out).astype(np.float32)]
