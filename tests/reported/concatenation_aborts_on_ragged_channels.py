"""concatenation of three or more images aborts unless their channels come in fours."""

import os

from opconform import ops

SOURCE = "https://github.com/XiaoMi/mace/issues/695"
OPS = ("concatenation",)
TRIGGER = (
    "more than two float32 or float16 inputs of four axes, joined along the last, where one's length on it is no "
    "multiple of 4"
)
MECHANISM = (
    "the kernel for many inputs copies whole groups of four channels, and a failed check of that ends the process"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    first = case.inputs[0]
    images = first.dtype in ("float32", "float16") and len(first.shape) == 4
    if images and len(case.inputs) > 2 and case.attrs["axis"] in (3, -1) and any(x.shape[3] % 4 for x in case.inputs):
        os.abort()
    return [ops.reference(case)]
