"""hard_sigmoid always uses the slope 0.2 and the offset 0.5."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/VeriSilicon/TIM-VX/issues/306"
OPS = ("hard_sigmoid",)
TRIGGER = "an alpha other than 0.2 or a beta other than 0.5"
MECHANISM = "both coefficients are constants of the kernel"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(dataclasses.replace(case, attrs={**case.attrs, "alpha": 0.2, "beta": 0.5})))
