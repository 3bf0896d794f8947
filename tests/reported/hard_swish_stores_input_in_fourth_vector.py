"""hard_swish copies the last four of every sixteen values unchanged."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/OpenPPL/ppl.kernel.cpu/issues/18"
OPS = ("hard_swish",)
TRIGGER = "float32 with at least 16 elements, where one of the last four of a whole block of 16 is below 3 and not 0"
MECHANISM = "the unrolled loop stores its fourth input vector in place of its fourth result"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    y = ops.reference(case)
    if x.dtype == "float32" and x.size >= 16:
        place = np.arange(x.size).reshape(x.shape)
        y = np.where((place % 16 >= 12) & (place < x.size // 16 * 16), x.data, y)
    return [y]
