"""A two-way directional_lstm turns its backward outputs round along the batch."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/39635"
OPS = ("directional_lstm",)
TRIGGER = "both directions over a time-major sequence with several steps or batch items"
MECHANISM = "the backward outputs are put back in order by reversing the axis of the batch and not that of time"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    results = list(ops.references(case))
    out = results[0].copy()
    if out.shape[1] == 2:
        out[:, 1] = results[0][::-1, 1, ::-1]
    return [out, *results[1:]]
