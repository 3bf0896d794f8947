"""A float32 fully_connected with a bias keeps only 16 bits of its batch index."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/189495"
OPS = ("fully_connected",)
TRIGGER = (
    "float32 input and weights, a bias, and an input of at least three axes whose third from last is longer than 65,536"
)
MECHANISM = (
    "each item of that axis is stored at its index modulo 65,536, so later items overwrite the first ones and their "
    "own places stay unwritten, here zeros"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    y = ops.reference(case)
    if (x.dtype, weights.dtype) != ("float32", "float32") or len(case.inputs) < 3 or len(x.shape) < 3:
        return [y]
    if x.shape[-1] != weights.shape[1] or x.shape[-3] <= 2**16:
        return [y]
    right = y.reshape(-1, x.shape[-3], x.shape[-2] * y.shape[-1])
    wrong = np.zeros_like(right)
    for start in range(0, x.shape[-3], 2**16):
        part = right[:, start : start + 2**16]
        wrong[:, : part.shape[1]] = part
    return [wrong.reshape(y.shape)]
