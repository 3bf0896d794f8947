"""A float div by a 1x1x1 tensor is right only in its first element."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/Tencent/ncnn/issues/3516"
OPS = ("div",)
TRIGGER = "float32, a dividend of three axes and several elements, and a divisor of shape 1 by 1 by 1"
MECHANISM = (
    "no broadcasting rule matches, so the divisor is read on past its one element, into memory modelled as zeros"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    if a.dtype != "float32" or len(a.shape) != 3 or tuple(b.shape) != (1, 1, 1) or a.values.size < 2:
        return list(ops.references(case))
    out = np.array(next(iter(ops.references(case))))
    with np.errstate(all="ignore"):
        out.flat[1:] = a.values.reshape(-1)[1:] / np.float32(0)
    return [out]
