"""concatenation reads a small input at the offset where it should only write."""

import math

import numpy as np

from opconform import ops

SOURCE = "https://github.com/google/sling/pull/50"
OPS = ("concatenation",)
TRIGGER = (
    "all axes in front of the joined one have length 1, and an input other than the first holds fewer than 16 bytes"
)
MECHANISM = (
    "the unrolled copy for small inputs uses the output's byte offset for the input too, and so reads memory behind "
    "it that was never set"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if math.prod(y.shape[: case.attrs["axis"] % y.ndim]) != 1:
        return [y]
    raw, offset = y.reshape(-1).view(np.uint8), 0
    for x in case.inputs:
        if offset and x.nbytes < 16:
            read = np.full(x.nbytes, 0xCD, np.uint8)
            inside = raw[offset : offset + x.nbytes][offset:]
            read[: inside.size] = inside
            raw[offset : offset + x.nbytes] = read
        offset += x.nbytes
    return [y]
