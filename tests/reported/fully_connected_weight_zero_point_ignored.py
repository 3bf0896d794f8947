"""An int8 fully_connected takes its weights to be symmetric."""

import dataclasses

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tflite-micro/issues/2267"
OPS = ("fully_connected",)
TRIGGER = "int8 with weights that have one zero point other than 0"
MECHANISM = "the kernel never subtracts the zero point of the weights"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    if x.dtype == weights.dtype == "int8" and np.size(weights.zero_point) == 1 and np.any(weights.zero_point):
        case = case.with_input(1, dataclasses.replace(weights, zero_point=0))
    return list(ops.references(case))
