"""strided_slice fails when it drops an axis at the index -1."""

from opconform import ops

SOURCE = "https://github.com/apache/tvm/issues/5172"
OPS = ("strided_slice",)
TRIGGER = "an axis in shrink_axes whose begin is -1"
MECHANISM = "the end is set to begin + 1 before begin is counted from the front, so it is 0 and the slice is empty"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if any(case.attrs["begin"][axis] == -1 for axis in case.attrs["shrink_axes"]):
        raise RuntimeError("the slice to be dropped is empty")
    return list(ops.references(case))
