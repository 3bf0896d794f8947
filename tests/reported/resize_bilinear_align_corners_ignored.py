"""resize_bilinear ignores align_corners."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/intel/webml-polyfill/issues/468"
OPS = ("resize_bilinear",)
TRIGGER = "align_corners is set and the size changes"
MECHANISM = "the flag is not passed to the kernel, which steps by the plain ratio of the sizes"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(dataclasses.replace(case, attrs={**case.attrs, "align_corners": False})))
