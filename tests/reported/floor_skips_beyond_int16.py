"""floor and ceil return values outside the range of int16 unrounded."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/13544"
OPS = ("floor", "ceil")
TRIGGER = "float32 with a fraction and a magnitude between 2^15 and 2^23"
MECHANISM = "rounding goes through a 16-bit integer, and whatever does not fit one is taken to be whole already"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32":
        return [y]
    return [np.where((x.values >= 32768) | (x.values < -32768), x.values, y)]
