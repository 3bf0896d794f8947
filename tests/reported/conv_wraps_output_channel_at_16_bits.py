"""conv stores output channels from 65,536 on over the first ones."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/129207"
OPS = ("conv",)
TRIGGER = "float input and weights, one or two spatial axes, and more than 65,536 output channels"
MECHANISM = (
    "the output channel is held in 16 bits, so the later channels overwrite the first ones and stay 0 themselves"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    y = ops.reference(case)
    if x.is_float and weights.is_float and len(x.spatial) <= 2 and case.output.channels > 65536:
        channels = np.moveaxis(y, case.output.layout.index("C"), 0)
        for start in range(65536, len(channels), 65536):
            later = channels[start : start + 65536]
            channels[: len(later)] = later
            later[...] = 0
    return [y]
