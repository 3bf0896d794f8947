"""abs reports an error for int8 and int32."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/pull/31914"
OPS = ("abs",)
TRIGGER = "an int8 or int32 input"
MECHANISM = "abs goes through a generic elementwise routine that has no code for these types"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.inputs[0].dtype in ("int8", "int32"):
        raise RuntimeError("the type is not supported")
    return list(ops.references(case))
