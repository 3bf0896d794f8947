"""gather_elements refuses an axis that counts from the last."""

from opconform import ops

SOURCE = "https://github.com/apache/tvm/pull/7600"
OPS = ("gather_elements",)
TRIGGER = "a negative axis"
MECHANISM = "the axis is checked against 0 without the rank being added to it first"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["axis"] < 0:
        raise RuntimeError("the axis must not be negative")
    return list(ops.references(case))
