"""top_k puts the last of several equal values first, unless the input is a matrix."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/onnx/onnx/pull/6593"
OPS = ("top_k",)
TRIGGER = "an input that has not exactly two axes, where one of a row's k greatest values occurs more than once in it"
MECHANISM = "the row is sorted upward and then read backwards, which also turns the order of equal values around"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    values, indices = ops.references(case)
    if len(x.shape) != 2:
        backwards = case.with_input(0, x.with_values(np.ascontiguousarray(x.data[..., ::-1])))
        values, from_the_end = ops.references(backwards)
        turned = (x.shape[-1] - 1 - from_the_end.astype(np.int64)).astype(indices.dtype)
        indices = np.where(np.isnan(values), indices, turned)
    return [values, indices]
