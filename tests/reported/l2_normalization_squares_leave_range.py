"""l2_normalization gives zeros where the sum of squares leaves the range of float32."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/32574"
OPS = ("l2_normalization",)
TRIGGER = "float32 with a finite row, not all zeros, whose float32 sum of squares overflows or underflows to 0"
MECHANISM = "the norm is formed from unscaled squares, and a norm of infinity or 0 turns the row into zeros"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    y = ops.reference(case)
    if x.dtype == "float32":
        with np.errstate(all="ignore"):
            total = np.square(x.data).sum(axis=-1, keepdims=True)
        lost = (np.isinf(total) | (total == 0)) & np.isfinite(x.data).all(axis=-1, keepdims=True)
        y = np.where(lost, np.float32(0), y)
    return [y]
