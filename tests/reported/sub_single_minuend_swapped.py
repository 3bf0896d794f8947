"""A float sub of a tensor from a single value gives the opposite sign."""

from opconform import ops

SOURCE = "https://github.com/alibaba/MNN/issues/4379"
OPS = ("sub",)
TRIGGER = "a float first operand of one element and a second of several"
MECHANISM = "the operand that is broadcast is always passed second, so b - a is computed"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    if a.dtype in ("float32", "float16") and a.values.size == 1 and b.values.size > 1:
        case = case.with_input(0, b).with_input(1, a)
    return list(ops.references(case))
