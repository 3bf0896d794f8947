"""A float32 logistic gives NaN for very negative inputs in its vectorized part."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/clab/dynet/issues/220"
OPS = ("logistic",)
TRIGGER = (
    "float32, at least 8 elements, and a value below about -88.7 in a whole group of 8; the leftover elements are right"
)
MECHANISM = "the vector path lets e^-x overflow and makes NaN of it, while the scalar path for the remainder gives 0"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32":
        return [y]
    vectorized = (np.arange(x.size) < x.size // 8 * 8).reshape(x.shape)
    return [np.where(vectorized & (x.values < -88.7229), np.nan, y).astype(y.dtype)]
