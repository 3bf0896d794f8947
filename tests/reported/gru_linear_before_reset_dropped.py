"""A gru always resets its state before the recurrent product."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxscript/issues/2852"
OPS = ("gru",)
TRIGGER = "linear_before_reset is set"
MECHANISM = "the flag is not handed on, so the default equation for the candidate state is used"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["linear_before_reset"]:
        case = dataclasses.replace(case, attrs={**case.attrs, "linear_before_reset": False})
    return list(ops.references(case))
