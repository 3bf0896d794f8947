"""A float pow of 0 gives a positive number for an exponent between 0 and 1."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/51468"
OPS = ("pow",)
TRIGGER = "float32 with a base of +0 and an exponent between 0 and 1"
MECHANISM = (
    "the binary logarithm of 0 is read from its exponent bits as -127, so the result is 2 to the power -127 times b"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = (tensor.values for tensor in case.inputs)
    (out,) = ops.references(case)
    if case.inputs[0].dtype != "float32":
        return [out]
    hit = (a == 0) & ~np.signbit(a) & (b > 0) & (b < 126 / 127)
    return [np.where(hit, np.exp2(-127.0 * np.where(hit, b, 0)), out).astype(np.float32)]
