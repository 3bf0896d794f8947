"""cumsum fails when it is reversed."""

from opconform import ops

SOURCE = "https://github.com/apache/tvm/issues/18135"
OPS = ("cumsum",)
TRIGGER = "reverse is set"
MECHANISM = "the flipped input is used before its type has been worked out, which raises an error"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["reverse"]:
        raise RuntimeError("the flipped input has no type")
    return list(ops.references(case))
