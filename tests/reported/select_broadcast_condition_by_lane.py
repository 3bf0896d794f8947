"""A broadcasting select reads the wrong byte of its packed condition."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/19613"
OPS = ("select",)
TRIGGER = "a condition that is broadcast, so that its element's position differs modulo 4 from the output element's"
MECHANISM = (
    "the condition is packed four to a word; the right word is fetched, but the byte is chosen by the output's lane"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    condition, shape = case.inputs[0], case.output.shape
    if condition.size == case.output.size:
        return list(ops.references(case))
    offsets = np.broadcast_to(np.arange(condition.size).reshape(condition.shape), shape).ravel()
    memory = np.pad(condition.values.ravel(), (0, -condition.size % 4))
    seen = memory[offsets // 4 * 4 + np.arange(offsets.size) % 4].reshape(shape)
    return list(ops.references(case.with_input(0, condition.with_values(seen))))
