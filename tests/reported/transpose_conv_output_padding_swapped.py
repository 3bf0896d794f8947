"""transpose_conv swaps the output padding of height and width when it sizes its output."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ARM-software/ComputeLibrary/issues/482"
OPS = ("transpose_conv",)
TRIGGER = "two spatial axes with different amounts of output padding"
MECHANISM = "the two amounts are passed in the wrong order to the shape's formula, so the output does not match it"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    extra = case.attrs.get("output_padding")
    if extra is not None and np.size(extra) == 2 and extra[0] != extra[1]:
        raise RuntimeError("the output's shape is not the computed one")
    return list(ops.references(case))
