"""A symmetric pad adds one element in front of an axis that should get none."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/xtensor-stack/xtensor/issues/1605"
OPS = ("pad",)
TRIGGER = "the symmetric mode with no padding in front of some axis"
MECHANISM = "the backward range for a width of 0 still holds the first element"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["mode"] != "symmetric" or not case.inputs[0].values.size:
        return list(ops.references(case))
    pads = [(max(front, 1), back) for front, back in case.attrs["pads"]]
    return [np.pad(case.inputs[0].values, pads, "symmetric") if pads else case.inputs[0].values]
