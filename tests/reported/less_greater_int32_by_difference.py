"""less and greater compare int32 by the sign of a difference that wraps."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/pull/27829"
OPS = ("less", "greater")
TRIGGER = "int32 operands of opposite signs whose difference does not fit int32"
MECHANISM = "b is subtracted from a in 32 bits, and the wrapped difference is compared with 0"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    if a.dtype != "int32":
        return list(ops.references(case))
    difference = np.asarray(a.wide - b.wide).astype(np.int32)
    return [np.asarray(difference < 0 if case.op == "less" else difference > 0)]
