"""cast from float32 to float16 turns NaN into 0."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/DeepLink-org/DIOPI/issues/627"
OPS = ("cast",)
TRIGGER = "a float32 NaN is cast to float16"
MECHANISM = "the narrowing conversion does not carry NaN over, and stores 0 for it"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if (case.inputs[0].dtype, case.output.dtype) != ("float32", "float16"):
        return [y]
    return [np.where(np.isnan(y), np.float16(0), y)]
