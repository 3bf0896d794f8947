"""A float reduce_prod gives NaN for a zero beside a part that overflows."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/126893"
OPS = ("reduce_prod",)
TRIGGER = (
    "float32, more than 32 finite factors of which one is 0, and a run of up to 32 neighbours without a zero whose "
    "product overflows"
)
MECHANISM = (
    "long products are padded evenly at both ends and taken as a tree of runs of 32, so one run's infinity meets "
    "another's zero"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32" or x.size // y.size <= 32:
        return [y]
    axes = sorted({axis % len(x.shape) for axis in case.attrs["axes"]})
    rows = np.moveaxis(x.values, axes, range(-len(axes), 0)).reshape(y.size, -1)
    with np.errstate(all="ignore"):
        while rows.shape[1] > 1:
            spare = -rows.shape[1] % 32
            runs = np.pad(rows, ((0, 0), (spare // 2, spare - spare // 2)), constant_values=1).reshape(y.size, -1, 32)
            rows = np.multiply.accumulate(runs, axis=2)[:, :, -1]
    return [np.where((y == 0) & np.isnan(rows.reshape(y.shape)), np.float32("nan"), y)]
