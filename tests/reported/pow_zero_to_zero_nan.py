"""A float pow gives NaN for 0 to the power 0."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/huggingface/candle/issues/1640"
OPS = ("pow",)
TRIGGER = "float32 with a base and an exponent that are both 0"
MECHANISM = "the power is taken as e to b times the logarithm of a, and 0 times minus infinity is NaN"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = (tensor.values for tensor in case.inputs)
    (out,) = ops.references(case)
    if case.inputs[0].dtype != "float32":
        return [out]
    return [np.where((a == 0) & (b == 0), np.nan, out).astype(np.float32)]
