"""A 2x2 max_pool of stride 2 drifts by one element a row when the width is odd."""

import numpy as np

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/Tencent/ncnn/pull/220"
OPS = ("max_pool",)
TRIGGER = (
    "float32, an undilated 2x2 kernel with stride 2, floor rounding, no padding or stated clipped padding, an odd "
    "padded width, and at least two output rows"
)
MECHANISM = (
    "after each output row the pointers skip one input row but not the column left over, so each row starts one "
    "element earlier"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, attrs = case.inputs[0], case.attrs
    fast = tuple(attrs["kernel"]) == tuple(attrs["stride"]) == (2, 2) and max(attrs["dilation"]) == 1
    if x.dtype != "float32" or not fast or attrs["rounding"] != "floor" or attrs["padding"] in ("same", "same_lower"):
        return [ops.reference(case)]
    pads = ((0, 0), (0, 0)) if attrs["padding"] == "valid" else attrs["padding"]
    width = x.spatial[1] + sum(pads[1])
    rows, columns = case.output.spatial
    if width % 2 == 0 or rows < 2 or (np.any(pads) and attrs["pad_mode"] != "clipped"):
        return [ops.reference(case)]
    planes = np.pad(rearrange(x.data, x.layout, "NCHW"), ((0, 0), (0, 0), *pads), constant_values=x.bounds[0])
    row = np.arange(2 * rows)[:, None]
    read = planes.reshape(*planes.shape[:2], -1)[..., row * width - row // 2 + np.arange(2 * columns)]
    drifted = x.with_values(np.ascontiguousarray(rearrange(read, "NCHW", x.layout)))
    return [ops.reference(case.with_input(0, drifted).with_attrs(padding="valid"))]
