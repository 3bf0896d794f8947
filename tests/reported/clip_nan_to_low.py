"""clip turns NaN into its lower bound."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/NVIDIA/TensorRT/issues/4773"
OPS = ("clip",)
TRIGGER = "an input that holds NaN"
MECHANISM = "the maximum with the lower bound gives whichever operand is a number"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    seen = np.where(np.isnan(x.values), -np.inf, x.values).astype(np.float32)
    return list(ops.references(case.with_input(0, x.with_values(seen))))
