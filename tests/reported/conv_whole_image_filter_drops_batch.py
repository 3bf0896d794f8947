"""A conv whose filter covers the whole image computes only the first image."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/21817"
OPS = ("conv",)
TRIGGER = (
    "a float32 2-D conv of one group and several images, without dilation or padding, whose filter has the image's "
    "height and width and is not 1x1 with stride 1"
)
MECHANISM = "the shortcut to a matrix product takes one row, so the later images get only the bias"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    attrs = case.attrs
    plain = x.dtype == weights.dtype == "float32" and len(x.spatial) == 2 and weights.extent("I") == x.channels
    if plain and x.extent("N") > 1 and weights.spatial == x.spatial and case.output.spatial == (1, 1):
        unpadded = isinstance(attrs["padding"], str) or not np.any(attrs["padding"])
        pointwise = x.spatial == (1, 1) and max(attrs["stride"]) == 1
        if unpadded and not pointwise and max(attrs["dilation"]) == 1:
            first = x.data.copy()
            first[1:] = 0
            case = case.with_input(0, x.with_values(first))
    return [ops.reference(case)]
