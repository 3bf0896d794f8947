"""gru reports an error for linear_before_reset."""

from opconform import ops

SOURCE = "https://github.com/onnx/onnx-tensorflow/issues/853"
OPS = ("gru",)
TRIGGER = "linear_before_reset is set"
MECHANISM = "the cell has only the default equation, and the argument check rejects the other"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["linear_before_reset"]:
        raise RuntimeError("linear_before_reset is not supported")
    return list(ops.references(case))
