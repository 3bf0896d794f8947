"""space_to_batch_nd fills its padding with a value that was never set."""

from dataclasses import replace

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tflite-micro/issues/1646"
OPS = ("space_to_batch_nd",)
TRIGGER = "float32 or int8 with any padding"
MECHANISM = "the parameter that holds the padding's value is left as the memory had it, and not set to the zero point"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    y = ops.reference(case)
    if x.dtype in ("float32", "int8") and np.any(case.attrs["pads"]):
        marks = replace(x, dtype="float32", data=np.ones(x.shape, np.float32), scale=None, zero_point=0)
        marked = replace(case.output, dtype="float32", scale=None, zero_point=0)
        inside = ops.reference(case.with_input(0, marks).with_output(marked)) != 0
        y[~inside] = 90  # stands for stale memory
    return [y]
