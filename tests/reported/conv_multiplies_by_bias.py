"""A float32 conv multiplies its sums by the bias where it should add it."""

from dataclasses import replace

import numpy as np

from opconform import ops

SOURCE = "https://github.com/onnx/onnx-mlir/pull/154"
OPS = ("conv",)
TRIGGER = "float32 input and filter, with a bias"
MECHANISM = "each finished sum is multiplied by its channel's bias, in place of an addition"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    if x.dtype != "float32" or weights.dtype != "float32" or len(case.inputs) < 3:
        return list(ops.references(case))
    sums = ops.wide_reference(ops.unactivated(replace(case, inputs=case.inputs[:2])))
    bias = case.inputs[2].wide.reshape([-1 if axis == "C" else 1 for axis in case.output.layout])
    op = ops.operator(case.op)
    with np.errstate(all="ignore"):
        return [op.activate(sums * bias, case, op.arithmetic(case)).astype(np.float32)]
