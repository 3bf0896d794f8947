"""reverse of a single row along its first axis reverses the row."""

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/98266"
OPS = ("reverse",)
TRIGGER = "a matrix of one row that is reversed along its first axis only"
MECHANISM = "the leading axis of length 1 is dropped, so the axis number names the columns"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    (out,) = ops.references(case)
    if len(x.shape) == 2 and x.shape[0] == 1 and [axis % 2 for axis in case.attrs["axes"]] == [0]:
        out = out[:, ::-1].copy()
    return [out]
