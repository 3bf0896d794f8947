"""An int32 sum has only the precision of bfloat16."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-mlir/pull/8282"
OPS = ("sum",)
TRIGGER = "int32 with a value or a total that needs more than eight significant bits"
MECHANISM = "the input is cast to bfloat16 for the reduction, and the rounded total is cast back"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")

    def narrow(values):
        fraction, exponent = np.frexp(np.asarray(values, np.float64))
        rounded = np.ldexp(np.rint(fraction * 256), exponent - 8)
        return np.asarray(np.clip(rounded, -(2**31), 2**31 - 1)).astype(np.int32)

    x = case.inputs[0]
    if x.dtype != "int32":
        return list(ops.references(case))
    (out,) = ops.references(case.with_input(0, x.with_values(narrow(x.values))))
    return [narrow(out)]
