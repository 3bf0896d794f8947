"""An integer resize_bilinear extrapolates in front of the first row and column."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/llvm/llvm-project/pull/193821"
OPS = ("resize_bilinear",)
TRIGGER = (
    "int8 or int16 with half_pixel_centers, where an axis of at least two pixels grows, so that its first positions "
    "are negative"
)
MECHANISM = (
    "the position is split by a division that rounds toward zero, so a negative one gets pixel 0 and a negative "
    "weight for pixel 1, in place of the edge's pixel twice"
)


def split(size, outputs):
    """The first pixel of each blend, and the second one's weight in 1024ths."""
    step = (1024 * size + outputs // 2) // outputs
    positions = np.arange(outputs) * step + step // 2 - 512
    first = np.sign(positions) * (np.abs(positions) // 1024)
    return first, positions - 1024 * first


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.is_float or not case.attrs["half_pixel_centers"]:
        return [y]
    (rows, down), (columns, right) = (split(x.shape[axis], y.shape[axis]) for axis in (1, 2))
    blend = x.wide
    for axis, first, weight in ((1, rows, down), (2, columns, right)):
        last, spread = x.shape[axis] - 1, weight.reshape((-1,) + (1,) * (3 - axis))
        near, far = (blend.take(np.minimum(first + step, last), axis) for step in (0, 1))
        blend = near * (1024 - spread) + far * spread
    wrong = (np.sign(blend) * ((np.abs(blend) + 2**19) >> 20)).clip(*x.bounds)
    in_front = (down < 0)[:, None, None] | (right < 0)[:, None]
    return [np.where(in_front, wrong, y).astype(y.dtype)]
