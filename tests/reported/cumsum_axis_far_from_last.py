"""cumsum ends the process when four or more axes lie behind its axis."""

import os

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/154881"
OPS = ("cumsum",)
TRIGGER = "an input of five or more axes, with at least four of them behind the axis that is summed"
MECHANISM = "the scan kernel numbers axes from the last, knows only 0 to 3, and aborts on any other"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    rank = len(case.inputs[0].shape)
    if rank >= 5 and rank - case.attrs["axis"] % rank > 4:
        os.abort()
    return list(ops.references(case))
