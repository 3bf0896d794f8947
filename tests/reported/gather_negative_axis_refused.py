"""gather refuses an axis that counts from the last."""

from opconform import ops

SOURCE = "https://github.com/ZantFoundation/Z-Ant/issues/131"
OPS = ("gather",)
TRIGGER = "a negative axis"
MECHANISM = "the rank is not added to a negative axis, so it is reported as invalid"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["axis"] < 0:
        raise RuntimeError("the axis is invalid")
    return list(ops.references(case))
