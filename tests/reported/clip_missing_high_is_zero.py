"""clip without an upper end never gives more than 0."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/issues/22585"
OPS = ("clip",)
TRIGGER = "no upper bound, and a result that should be positive"
MECHANISM = "the missing bound defaults to 0 and not to the type's greatest value"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    (out,) = ops.references(case)
    high = case.attrs.get("high")
    if high is None or high >= np.finfo(np.float32).max:
        out = np.where(out > 0, 0, out).astype(np.float32)
    return [out]
