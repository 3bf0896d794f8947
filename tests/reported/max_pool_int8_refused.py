"""max_pool reports an error for int8."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/35071"
OPS = ("max_pool",)
TRIGGER = "an int8 input"
MECHANISM = "the kernel's switch over types has no branch for int8"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.inputs[0].dtype == "int8":
        raise RuntimeError("type int8 is not supported")
    return list(ops.references(case))
