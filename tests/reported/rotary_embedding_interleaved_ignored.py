"""rotary_embedding ignores interleaved."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/DeepLink-org/DIOPI/pull/892"
OPS = ("rotary_embedding",)
TRIGGER = "interleaved is set and more than one pair is turned"
MECHANISM = "the kernel knows only pairs from the two halves, and never looks at the flag"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["interleaved"]:
        case = dataclasses.replace(case, attrs={**case.attrs, "interleaved": False})
    return list(ops.references(case))
