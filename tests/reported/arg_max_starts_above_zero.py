"""A float arg_max finds no position in a row without a positive value."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/NVIDIA/MatX/issues/197"
OPS = ("arg_max",)
TRIGGER = "float32, with a row whose values are all below the least positive normal number, as negative ones are"
MECHANISM = (
    "the running maximum starts at the least positive normal float32, so nothing beats it and the position keeps "
    "its first value, the greatest of its type"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32":
        return [y]
    unbeaten = (x.values < np.finfo(np.float32).tiny).all(axis=case.attrs["axis"])
    return [np.where(unbeaten, np.iinfo(y.dtype).max, y).astype(y.dtype)]
