"""arg_max carries its position in bfloat16, and so rounds those past 256."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/8662"
OPS = ("arg_max",)
TRIGGER = "a float input whose greatest value lies at a position above 256 that takes more than 8 significant bits"
MECHANISM = "the position is kept as a bfloat16 number before it becomes an integer"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    if not case.inputs[0].is_float:
        return [y]
    return [y.astype(np.float32).astype("bfloat16").astype(np.float32).astype(y.dtype)]
