"""cast from bfloat16 to float32 enlarges the smallest normal numbers."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/54910"
OPS = ("cast",)
TRIGGER = "bfloat16 to float32, and a magnitude from 2^-126 up to but not including 2^-115"
MECHANISM = (
    "the widening is not a plain move, and adds 2^-127 to the magnitude, or 2^-126 in the highest of those binades"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if (x.dtype, case.output.dtype) != ("bfloat16", "float32"):
        return [y]
    with np.errstate(invalid="ignore"):
        magnitude = np.abs(y.astype(np.float64))
        grown = np.copysign(magnitude + np.where(magnitude < 2.0**-116, 2.0**-127, 2.0**-126), y)
        return [np.where((magnitude >= 2.0**-126) & (magnitude < 2.0**-115), grown, y).astype(np.float32)]
