"""A float floor_mod gives the divisor for some exact multiples of it."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tracel-ai/burn/issues/2787"
OPS = ("floor_mod",)
TRIGGER = (
    "float32, where a equals b or is another whole multiple of it, and a times the rounded reciprocal of b falls "
    "just below that whole number"
)
MECHANISM = "the remainder is a less b times the floor of an approximate quotient, which comes out one too small"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if case.inputs[0].dtype != "float32":
        return [y]
    a, b = (x.values for x in case.inputs)
    with np.errstate(all="ignore"):
        exact = case.inputs[0].wide / case.inputs[1].wide
        short = np.floor(a * (np.float32(1) / b)) == exact - 1
    return [np.where((y == 0) & short & (np.abs(exact) < 2**23), b, y).astype(np.float32)]
