"""scatter_nd takes the number of indexed axes from the rank of its indices."""

import os

import numpy as np

from opconform import ops

SOURCE = "https://github.com/onnx/onnx-mlir/pull/3611"
OPS = ("scatter_nd",)
TRIGGER = "indices whose last axis has a length other than their rank less 1, such as a list of (row, column) pairs"
MECHANISM = (
    "the first rank - 1 coordinates are read from the indices and the others from the loop over the updates, so the "
    "kernel writes to wrong places or leaves its buffers and crashes"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, indices, updates = case.inputs
    depth, assumed = indices.shape[-1], len(indices.shape) - 1
    if depth == assumed:
        return list(ops.references(case))
    if depth > assumed:  # the loop over the updates has too few counters
        os.abort()
    loop = np.indices(updates.shape).reshape(len(updates.shape), -1)
    rows = np.ravel_multi_index(tuple(loop[:assumed]), indices.shape[:-1]) * depth
    memory = indices.values.ravel()
    place = [memory.take(rows + i, mode="wrap") if i < assumed else loop[i] for i in range(len(x.shape))]
    flat = sum(at * int(np.prod(x.shape[i + 1 :])) for i, at in enumerate(place))
    if flat.max() >= x.size:
        os.abort()
    y = x.values.flatten()
    y[flat] = updates.values.ravel()
    return [y.reshape(x.shape)]
