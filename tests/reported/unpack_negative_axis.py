"""unpack refuses an axis that counts from the last."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/pull/25684"
OPS = ("unpack",)
TRIGGER = "a negative axis"
MECHANISM = "the rank is never added to a negative axis, so the kernel reports it as out of range"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["axis"] < 0:
        raise RuntimeError("the axis must not be negative")
    return list(ops.references(case))
