"""A time-major lstm gives its output batch first."""

from opconform import ops

SOURCE = "https://github.com/apache/tvm/pull/19634"
OPS = ("lstm",)
TRIGGER = "float32 with time_major set, and more than one step or batch item"
MECHANISM = "the input is turned batch first for unrolling and the stacked outputs are never turned back"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    results = list(ops.references(case))
    if case.inputs[0].dtype == "float32" and case.attrs["time_major"] and results[0].ndim == 3:
        results[0] = results[0].swapaxes(0, 1).copy()
    return results
