"""A float sqrt gives NaN for plus infinity."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/pull/53757"
OPS = ("sqrt",)
TRIGGER = "float32 with an input of plus infinity"
MECHANISM = "the iteration that refines the root has no special case for infinity, and ends in NaN"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, out = case.inputs[0], next(iter(ops.references(case)))
    if x.dtype != "float32":
        return [out]
    return [np.where(np.isposinf(x.values), np.float32("nan"), out)]
