"""A float32 div by infinity gives NaN in place of 0."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/52112"
OPS = ("div",)
TRIGGER = "float32 with a finite dividend and an infinite divisor"
MECHANISM = "the step that refines the quotient multiplies its 0 by the infinite divisor"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out = next(iter(ops.references(case)))
    a, b = case.inputs
    if a.dtype != "float32":
        return [out]
    return [np.where(np.isinf(b.values), np.float32("nan"), out)]
