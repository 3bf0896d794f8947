"""squeeze accepts an axis that lies up to one rank in front of the first."""

from opconform import ops

SOURCE = "https://github.com/ml-explore/mlx/pull/4021"
OPS = ("squeeze",)
TRIGGER = (
    "an axis from minus twice the rank to just below minus the rank, which is an invalid case, that lands on an "
    "axis of length 1 once the rank is added twice"
)
MECHANISM = "the rank is added to a negative axis in two places, and only the second checks the range"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    x, axes = case.inputs[0], case.attrs.get("axes") or ()
    rank = len(x.shape)
    if any(axis < -rank for axis in axes):
        wrapped = [axis + rank if axis < 0 else axis for axis in axes]
        if all(-rank <= axis < rank and x.shape[axis] == 1 for axis in wrapped):
            return [x.values.squeeze(tuple({axis % rank for axis in wrapped}))]
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    return list(ops.references(case))
