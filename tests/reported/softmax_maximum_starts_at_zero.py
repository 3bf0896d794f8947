"""A float32 softmax subtracts nothing from a row of negative values."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/FluxML/NNlib.jl/pull/43"
OPS = ("softmax",)
TRIGGER = (
    "float32, with a row that is all negative and reaches below about -87 once multiplied by beta; from about -104 "
    "down for the whole row the result is NaN"
)
MECHANISM = (
    "the search for the row's maximum starts at 0, so the exponentials of a negative row are not shifted up, and "
    "underflow"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32":
        return [y]
    with np.errstate(all="ignore"):
        powers = np.exp(x.wide * case.attrs["beta"]).astype(np.float32).astype(np.float64)
        unshifted = (powers / powers.sum(axis=-1, keepdims=True)).astype(np.float32)
    return [np.where((x.values < 0).all(axis=-1, keepdims=True), unshifted, y)]
