"""A 3x3 max_pool of stride 2 never reads the last column of an odd width."""

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/PaddlePaddle/Anakin/issues/210"
OPS = ("max_pool",)
TRIGGER = (
    "float32, a 3 by 3 kernel of stride 2 with no padding or dilation, an odd input width, and a window whose "
    "maximum lies in the last column"
)
MECHANISM = (
    "the last window of each row is cut off at the even part of the width, so it covers two columns and not three"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, attrs = case.inputs[0], case.attrs
    if x.dtype != "float32" or len(x.shape) != 4 or x.spatial[1] % 2 == 0 or x.spatial[1] < 3:
        return list(ops.references(case))
    padding = attrs["padding"]
    unpadded = padding == "valid" if isinstance(padding, str) else not np.any(padding)
    if not unpadded or [tuple(attrs[name]) for name in ("kernel", "stride", "dilation")] != [(3, 3), (2, 2), (1, 1)]:
        return list(ops.references(case))
    seen = x.values.copy()
    image = rearrange(seen, x.layout, "NHWC")
    image[:, :, -1] = image[:, :, -2]
    return list(ops.references(case.with_input(0, x.with_values(seen))))
