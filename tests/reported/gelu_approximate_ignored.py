"""A float gelu is exact even when its tanh form is asked for."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/apache/tvm/issues/18750"
OPS = ("gelu",)
TRIGGER = "a float input with approximate set"
MECHANISM = "the attribute is never read, so the form with erf is always used"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["approximate"] and case.inputs[0].dtype.startswith("float"):
        case = dataclasses.replace(case, attrs={**case.attrs, "approximate": False})
    return list(ops.references(case))
