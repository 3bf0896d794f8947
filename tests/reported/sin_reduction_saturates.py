"""sin and cos of huge arguments leave [-1, 1] and grow to infinity."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/tenstorrent/tt-metal/issues/55318"
OPS = ("sin", "cos")
TRIGGER = "float32 with a finite magnitude above pi times 2^23, about 2.6e7"
MECHANISM = (
    "the count of half turns is rounded by adding a constant in float32, which stops working there, so the polynomial "
    "gets a residue that grows with the argument"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype != "float32":
        return [y]
    with np.errstate(all="ignore"):
        magic = np.float32(1.5 * 2**23)
        turns = (x.values * np.float32(1 / np.pi) + magic) - magic
        residue = x.wide - np.asarray(turns, np.float64) * np.pi + (np.pi / 2 if case.op == "cos" else 0)
        polynomial = residue * np.polyval([1 / 362880, -1 / 5040, 1 / 120, -1 / 6, 1], residue * residue)
        huge = np.isfinite(x.values) & (np.abs(x.wide) > np.pi * 2**23)
        return [np.where(huge, polynomial, y).astype(np.float32)]
