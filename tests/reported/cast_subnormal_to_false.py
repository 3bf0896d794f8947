"""cast to bool gives false for subnormal numbers."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ml-explore/mlx/issues/4205"
OPS = ("cast",)
TRIGGER = "float32 or bfloat16 to bool, and a subnormal value; float16 is not affected"
MECHANISM = "the comparison with zero runs in float32 with subnormals flushed"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype not in ("float32", "bfloat16") or case.output.dtype != "bool":
        return [y]
    return [np.where(np.abs(x.wide) < 2.0**-126, False, y)]
