"""space_to_depth gives its output the shape that depth_to_space would."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ARM-software/ComputeLibrary/issues/1003"
OPS = ("space_to_depth",)
TRIGGER = "any block size above 1"
MECHANISM = (
    "height and width are multiplied by the block size and the channels divided by its square, and not the reverse"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    block = case.attrs["block_size"]
    if block > 1:
        batch, height, width, channels = case.inputs[0].shape
        y = np.resize(y, (batch, height * block, width * block, channels // block**2))
    return [y]
