"""An exclusive reverse cumsum fails on an axis of length 1."""

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/issues/13165"
OPS = ("cumsum",)
TRIGGER = "exclusive and reverse are both set, and the axis has length 1"
MECHANISM = (
    "after the slice of zeros the kernel steps to a slice in front of the first, and its checked offset reports an "
    "overflow"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["exclusive"] and case.attrs["reverse"] and case.inputs[0].shape[case.attrs["axis"]] == 1:
        raise OverflowError("the offset of the next slice is out of range")
    return list(ops.references(case))
