"""layer_normalization uses 0.001 whatever its epsilon is."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/pull/58863"
OPS = ("layer_normalization",)
TRIGGER = "an epsilon other than the kernel's default of 0.001"
MECHANISM = "the attribute is never handed to the fused kernel, which keeps its default"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(dataclasses.replace(case, attrs={**case.attrs, "epsilon": 0.001})))
