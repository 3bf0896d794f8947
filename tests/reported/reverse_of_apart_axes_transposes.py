"""reverse transposes its result when the reversed axes are not neighbours."""

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/issues/13292"
OPS = ("reverse",)
TRIGGER = (
    "reversed axes that are not all neighbours, where the order that brings them to the front is not its own inverse"
)
MECHANISM = (
    "indexing brings the reversed axes to the front, and the same order is applied once more in place of its inverse"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    y = ops.reference(case)
    axes = sorted(axis % y.ndim for axis in case.attrs["axes"])
    if axes[-1] - axes[0] >= len(axes):
        order = axes + [axis for axis in range(y.ndim) if axis not in axes]
        y = y.transpose(order).transpose(order).copy()
    return [y]
