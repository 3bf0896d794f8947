"""layer_normalization refuses any axis but the innermost."""

from opconform import ops

SOURCE = "https://github.com/VeriSilicon/TIM-VX/pull/602"
OPS = ("layer_normalization",)
TRIGGER = "an axis other than the last"
MECHANISM = "the operator is built only for the innermost axis, and rejects the others"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["axis"] not in (-1, len(case.inputs[0].shape) - 1):
        raise RuntimeError("only the innermost axis is supported")
    return list(ops.references(case))
