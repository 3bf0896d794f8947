"""erf turns NaN into 1."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/28615"
OPS = ("erf",)
TRIGGER = "an input that holds NaN"
MECHANISM = "the minimum that clamps the magnitude returns its constant for NaN, and erf of that constant is 1"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return [np.where(np.isnan(case.inputs[0].values), np.float32(1), next(iter(ops.references(case))))]
