"""split_v answers for a negative size if the sizes add up to the axis's length."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/29461"
OPS = ("split_v",)
TRIGGER = "sizes with an entry below -1, whose sum is the length of an axis that x has"
MECHANISM = "only the sum of the sizes is checked, so a part that is too long is copied from beyond the input's end"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if ops.is_valid(case):
        return list(ops.references(case))
    x, axis, sizes = case.inputs[0], case.attrs["axis"], case.attrs["sizes"]
    if not -len(x.shape) <= axis < len(x.shape) or min(sizes) >= -1 or sum(sizes) != x.shape[axis]:
        raise ValueError("the case is invalid")
    if max(sizes) * (x.size // x.shape[axis]) > 2**24:
        raise MemoryError("no room for a part")
    parts, start = [], 0
    for size in sizes:
        # The input's own start stands for the memory beside it.
        parts.append(np.take(x.data, np.arange(start, start + size) % x.shape[axis], axis))
        start += size
    return parts
