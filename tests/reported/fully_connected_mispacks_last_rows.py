"""fully_connected scrambles the rows that are left over after blocks of four."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/Maratyszcza/NNPACK/issues/44"
OPS = ("fully_connected",)
TRIGGER = "float32 input and weights, a number of rows that is no multiple of 4, and more than one term in each sum"
MECHANISM = (
    "the last, short block of rows is packed with a stride of 4 but read with a stride of its own number of rows"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    depth = weights.shape[1]
    left = x.size // depth % 4
    if x.dtype == weights.dtype == "float32" and left and depth > 1:
        rows = x.data.reshape(-1, depth).copy()
        packed = np.zeros((depth, 4), np.float32)
        packed[:, :left] = rows[-left:].T
        rows[-left:] = packed.ravel()[: depth * left].reshape(depth, left).T
        case = case.with_input(0, x.with_values(rows.reshape(x.shape)))
    return [ops.reference(case)]
