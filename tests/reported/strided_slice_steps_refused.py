"""strided_slice refuses a step above 1."""

from opconform import ops

SOURCE = "https://github.com/opencv/opencv/pull/19546"
OPS = ("strided_slice",)
TRIGGER = "a stride above 1 on some axis"
MECHANISM = "the layer copies only contiguous ranges and reports an error for a step"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if any(step > 1 for step in case.attrs.get("strides") or ()):
        raise RuntimeError("only a step of 1 is handled")
    return list(ops.references(case))
