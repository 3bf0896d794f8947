"""split and split_v fail on an axis that counts from the last."""

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/pull/41543"
OPS = ("split_v", "split")
TRIGGER = "a negative axis"
MECHANISM = "the axis is used as an index without the rank being added to it, and so lies out of range"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["axis"] < 0:
        raise RuntimeError("the axis is out of range")
    return list(ops.references(case))
