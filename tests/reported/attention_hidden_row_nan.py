"""attention gives NaN for a query whose boolean mask hides every key."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/103963"
OPS = ("attention",)
TRIGGER = "a boolean mask with a row that is all false"
MECHANISM = "the softmax of a row of minus infinity divides 0 by 0"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out = next(iter(ops.references(case)))
    mask = case.inputs[3] if len(case.inputs) > 3 else None
    if mask is None or mask.dtype != "bool":
        return [out]
    return [np.where(np.atleast_1d(mask.values).any(-1, keepdims=True), out, np.float32("nan"))]
