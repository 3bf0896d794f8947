"""A float relu turns NaN into 0."""

from opconform import ops

SOURCE = "https://github.com/apache/mxnet/issues/11115"
OPS = ("relu",)
TRIGGER = "a float input that holds NaN"
MECHANISM = "x is kept only where it compares greater than 0, which NaN never does"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if "float" not in x.dtype:
        return list(ops.references(case))
    seen = x.values.copy()
    seen[seen != seen] = 0
    return list(ops.references(case.with_input(0, x.with_values(seen))))
