"""An int32 floor_div hands back its bits as float32."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/53765"
OPS = ("floor_div",)
TRIGGER = "int32 operands"
MECHANISM = "a select against the unrounded float quotient labels the integer result as float32"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out = next(iter(ops.references(case)))
    return [np.asarray(out).view(np.float32) if case.inputs[0].dtype == "int32" else out]
