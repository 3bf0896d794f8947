"""A 4-bit matmul_nbits loses its place in the weights when the terms do not fill their last block."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ROCm/hip-ep/pull/588"
OPS = ("matmul_nbits",)
TRIGGER = "4 bits, a number of terms that is a multiple neither of 32 nor of the block size, and more than one column"
MECHANISM = (
    "the packed weights of a column are padded to whole blocks, but the fallback kernel steps from one column to the "
    "next by half the number of terms"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    weights, block = case.inputs[1], case.attrs["block_size"]
    columns, terms = weights.shape
    if case.attrs["bits"] != 4 or terms % 32 == 0 or terms % block == 0:
        return list(ops.references(case))
    memory = np.pad(weights.values, [(0, 0), (0, -terms % block)]).ravel()
    seen = memory[np.arange(columns)[:, None] * (terms // 2 * 2) + np.arange(terms)]
    return list(ops.references(case.with_input(1, weights.with_values(seen))))
