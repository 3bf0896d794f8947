"""batch_matmul writes nothing when a transposed b gives a single column."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/modular/modular/issues/6932"
OPS = ("batch_matmul",)
TRIGGER = "two float32 matrices without batch axes, with transpose_b but not transpose_a, and an output of one column"
MECHANISM = "the path for a matrix times a vector does not handle a transposed b, and leaves the output as it was"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    y = ops.reference(case)
    matrices = a.dtype == b.dtype == "float32" and len(a.shape) == len(b.shape) == 2
    if matrices and case.attrs["transpose_b"] and not case.attrs["transpose_a"] and y.shape[-1] == 1:
        y = np.full_like(y, -777.0)  # stands for stale memory
    return [y]
