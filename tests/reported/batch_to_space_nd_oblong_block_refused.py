"""batch_to_space_nd refuses a block that is not square."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ARM-software/ComputeLibrary/issues/670"
OPS = ("batch_to_space_nd",)
TRIGGER = "four axes, no crops, and a block whose height differs from its width"
MECHANISM = "the check of the output's height uses the block's width"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    block = case.attrs["block_shape"]
    if len(block) == 2 and block[0] != block[1] and not np.any(case.attrs["crops"]):
        raise RuntimeError("the output's height does not fit the block")
    return list(ops.references(case))
