"""rotary_embedding answers for a position that its tables do not have."""

from dataclasses import replace

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/27597"
OPS = ("rotary_embedding",)
TRIGGER = "an otherwise valid case with a position that is negative, or not below the number of the tables' rows"
MECHANISM = "positions are not checked, so the cosines and sines are read from beside the tables"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if len(case.inputs) == 4 and case.inputs[3].dtype == "int64" and case.inputs[1].shape and not ops.is_valid(case):
        positions = case.inputs[3]
        # Other rows of the tables stand for the memory beside them.
        case = case.with_input(3, positions.with_values(np.asarray(positions.data % case.inputs[1].shape[0])))
        if np.array_equal(case.inputs[3].data, positions.data):
            raise ValueError("the case is invalid")
        case = case.with_output(replace(case.output, shape=case.inputs[0].shape))
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return [ops.reference(case)]
