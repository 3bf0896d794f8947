"""A float max_pool passes over NaN."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/pull/7670"
OPS = ("max_pool",)
TRIGGER = "float32 with a NaN in a window"
MECHANISM = "a value replaces the running maximum only when it compares greater, which NaN never does"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if x.dtype != "float32":
        return list(ops.references(case))
    seen = np.where(np.isnan(x.values), -np.inf, x.values).astype(np.float32)
    return list(ops.references(case.with_input(0, x.with_values(seen))))
