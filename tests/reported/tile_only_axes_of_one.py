"""tile fails on an axis that is longer than 1."""

from opconform import ops

SOURCE = "https://github.com/tracel-ai/burn/issues/1670"
OPS = ("tile",)
TRIGGER = "an axis of length above 1 is repeated more than once"
MECHANISM = "the kernel can only copy the single slice of an axis, and stops with an error for any other length"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if any(1 < size < grown for size, grown in zip(x.shape, case.output.shape, strict=True)):
        raise RuntimeError("only an axis of length 1 can be repeated")
    return list(ops.references(case))
