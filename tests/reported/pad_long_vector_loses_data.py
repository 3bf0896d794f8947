"""A constant pad of a long vector gives the value first and zeros after it."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/121961"
OPS = ("pad",)
TRIGGER = "constant padding of a vector of 65,536 or more elements"
MECHANISM = "the kernel cannot address so long an axis, so the padding lands at the front and the data is never copied"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    (out,) = ops.references(case)
    filled = case.attrs["mode"] in ("zero", "constant")
    if len(x.shape) != 1 or x.shape[0] < 65536 or not filled or out.size == x.shape[0]:
        return [out]
    before, after = np.reshape(case.attrs["pads"], -1)
    wrong = np.zeros_like(out)
    wrong[: before + after] = out[0] if before else out[-1]
    return [wrong]
