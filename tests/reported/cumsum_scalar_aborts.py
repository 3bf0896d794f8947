"""cumsum ends the process on a scalar."""

import os

from opconform import ops

SOURCE = "https://github.com/Oneflow-Inc/oneflow/issues/10595"
OPS = ("cumsum",)
TRIGGER = "an input with no axes, summed along axis 0 or -1, which is an invalid case"
MECHANISM = (
    "the check of the axis lets a scalar through, and the kernel's look-up of that axis's length fails a fatal "
    "assertion"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not case.inputs[0].shape and case.attrs["axis"] in (0, -1):
        os.abort()
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(case))
