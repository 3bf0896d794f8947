"""An integer reduce_prod has only the precision of float32."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/28681"
OPS = ("reduce_prod",)
TRIGGER = "plain int32 or int64 with a product beyond 2^24 that float32 cannot hold"
MECHANISM = "the integers are reduced as float32, and the result is cast back"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out = next(iter(ops.references(case)))
    if case.inputs[0].dtype not in ("int32", "int64"):
        return [out]
    with np.errstate(all="ignore"):
        return [out.astype(np.float32).astype(out.dtype)]
