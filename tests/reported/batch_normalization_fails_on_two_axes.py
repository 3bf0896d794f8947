"""batch_normalization fails on an input of only batch and channels."""

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/pull/26659"
OPS = ("batch_normalization",)
TRIGGER = "float32 or float16 with an input of two axes"
MECHANISM = "the input is first moved to channels last, and that step demands at least three axes"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if x.dtype in ("float32", "float16") and len(x.shape) == 2:
        raise RuntimeError("a change of layout needs three axes or more")
    return [ops.reference(case)]
