"""pack stacks one axis too early when its axis counts from the last."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/google-ai-edge/LiteRT/pull/7711"
OPS = ("pack",)
TRIGGER = "a negative axis"
MECHANISM = "the rank of the inputs is added to a negative axis, where that of the output should be"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["axis"] >= 0:
        return list(ops.references(case))
    axis = case.attrs["axis"] + len(case.inputs[0].shape)
    if axis < 0:
        raise RuntimeError("the axis is out of range")
    return [np.stack([x.values for x in case.inputs], axis)]
