"""batch_to_space_nd does not crop an axis that is cropped at one end only."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/apache/tvm/pull/6670"
OPS = ("batch_to_space_nd",)
TRIGGER = "a spatial axis with a crop at exactly one of its ends"
MECHANISM = "the test for whether an axis needs cropping misses such a crop, so the output is too long there"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    crops = np.reshape(case.attrs["crops"], (-1, 2))
    kept = crops * crops.all(axis=1, keepdims=True)
    if (kept == crops).all():
        return list(ops.references(case))
    x, block = case.inputs[0].values, [int(side) for side in case.attrs["block_shape"]]
    count, batch = len(block), x.shape[0] // int(np.prod(block))
    order = [count, *(axis for i in range(count) for axis in (count + 1 + i, i))]
    order += range(2 * count + 1, count + x.ndim)
    lengths = [side * length for side, length in zip(block, x.shape[1 : count + 1], strict=True)]
    out = x.reshape(*block, batch, *x.shape[1:]).transpose(order).reshape(batch, *lengths, *x.shape[count + 1 :])
    box = [slice(start, length - end) for (start, end), length in zip(kept, lengths, strict=True)]
    return [out[(slice(None), *box)].copy()]
