"""clip without a lower end raises everything to the least positive normal number."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/xboot/libonnx/pull/13"
OPS = ("clip",)
TRIGGER = "low is left at its default, and an input is negative, zero or subnormal"
MECHANISM = "the default lower end is the smallest positive normal float32, and not the most negative one"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y, limits = ops.reference(case), np.finfo(np.float32)
    if case.attrs["low"] > float(limits.min):
        return [y]
    return [np.where(case.inputs[0].values < limits.tiny, limits.tiny, y)]
