"""cumsum fails when it is exclusive."""

from opconform import ops

SOURCE = "https://github.com/apache/tvm/issues/19692"
OPS = ("cumsum",)
TRIGGER = "the exclusive attribute is set"
MECHANISM = "the importer asserts that the attribute is off instead of passing it on"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["exclusive"]:
        raise AssertionError("an exclusive sum is not handled")
    return list(ops.references(case))
