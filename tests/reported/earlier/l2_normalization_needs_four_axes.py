"""l2_normalization refuses an input that does not have four axes."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/15620"
OPS = ("l2_normalization",)
TRIGGER = "any number of axes other than four"
MECHANISM = "the kernel's preparation demands a rank of exactly 4"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if len(case.inputs[0].shape) != 4:
        raise RuntimeError("the input must have four axes")
    return list(ops.references(case))
