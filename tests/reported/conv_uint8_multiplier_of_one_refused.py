"""A uint8 conv refuses a rescaling factor of 1 or more."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/19607"
OPS = ("conv",)
TRIGGER = "quantized uint8 where the input's scale times the filter's is not below the output's"
MECHANISM = "the preparation asserts a multiplier below 1, since its rescaling can only shift right"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    is_quantized_uint8 = x.dtype == "uint8" and x.scale is not None and case.output.scale is not None
    if is_quantized_uint8 and np.any(x.scale * np.asarray(weights.scale) >= case.output.scale):
        raise RuntimeError("the product of the input scales must be below the output scale")
    return list(ops.references(case))
