"""An svdf with an int8 state reads four entries of memory for every two that it uses."""

import numpy as np

from opconform import ops
from opconform.arithmetic.scaling.rescale import RESCALE

SOURCE = "https://github.com/ARM-software/CMSIS_5/pull/1473"
OPS = ("svdf",)
TRIGGER = "int8 with an int8 state, and a memory of at least 2"
MECHANISM = (
    "each step of the sum over time loads four bytes, multiplies the first and the third, and counts two, so both "
    "pointers run ahead"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y, new_state = ops.references(case)
    time_weights, state = case.inputs[2], case.inputs[-1]
    filters, memory = time_weights.shape
    if state.dtype != "int8" or memory < 2:
        return [y, new_state]
    batch, taken = state.shape[0], 4 * (memory // 2) + memory % 2

    def as_read(values, rows):
        flat = np.zeros(rows * taken, np.int64)
        flat[: values.size] = values.ravel()
        return flat.reshape(rows, taken)[:, ::2]

    entries = as_read(new_state.astype(np.int64) - state.zero_points, batch * filters).reshape(batch, filters, -1)
    total = (entries * as_read(time_weights.wide, filters)).reshape(*y.shape, -1).sum(axis=-1)
    if len(case.inputs) == 5:
        total = total + case.inputs[3].wide
    op = ops.operator(case.op)
    arithmetic = op.arithmetic(case)
    scaled = arithmetic[RESCALE](total, op.multipliers(case, arithmetic)[1:], case.output.zero_points)
    return [op.activate(scaled, case, arithmetic).astype(y.dtype), new_state]
