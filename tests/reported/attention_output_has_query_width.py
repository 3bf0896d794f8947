"""attention gives its output the head size of the query."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/176767"
OPS = ("attention",)
TRIGGER = "a value whose head size differs from that of the query"
MECHANISM = "the output is allocated in the query's shape, and the results are written into it one after another"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out = next(iter(ops.references(case)))
    width = case.inputs[0].shape[-1]
    if width == case.inputs[2].shape[-1]:
        return [out]
    wrong = np.zeros((*out.shape[:-1], width), out.dtype)
    count = min(wrong.size, out.size)
    wrong.flat[:count] = out.reshape(-1)[:count]
    return [wrong]
