"""pad ends the process when it reflects a float image."""

import os

from opconform import ops

SOURCE = "https://github.com/alibaba/MNN/issues/752"
OPS = ("pad",)
TRIGGER = "a float32 image of four axes in reflect mode"
MECHANISM = "the packed kernel takes the path for constant padding and faults in its fill"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if x.dtype == "float32" and len(x.shape) == 4 and case.attrs["mode"] == "reflect":
        os.abort()
    return list(ops.references(case))
