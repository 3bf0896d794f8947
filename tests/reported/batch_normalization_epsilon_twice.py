"""batch_normalization adds its epsilon twice."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/chainer/chainer/pull/4505"
OPS = ("batch_normalization",)
TRIGGER = "an epsilon that is not negligible beside the variance of a channel"
MECHANISM = "epsilon is added to the variance in two places before the root is taken"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(dataclasses.replace(case, attrs={**case.attrs, "epsilon": 2 * case.attrs["epsilon"]})))
