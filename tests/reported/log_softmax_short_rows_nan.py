"""A float log_softmax gives NaN for rows too short to occupy all its threads."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/gabrieldemarmiesse/torch-mojo-backend/pull/319"
OPS = ("log_softmax",)
TRIGGER = "float32 rows of fewer than 1,024 values, or rows of fewer than 2,048 values of a 16-bit float"
MECHANISM = (
    "a thread with no values keeps -inf as its maximum, and merging two such threads takes e^(-inf + inf), which "
    "spoils the row's sum"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.is_float and (1, *x.shape)[-1] < (1024 if x.dtype == "float32" else 2048):
        return [np.full(y.shape, np.nan, y.dtype)]
    return [y]
