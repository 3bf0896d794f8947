"""A 16-bit rms_normalization of odd rows reads and writes one element of the next row."""

import math

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ROCm/aiter/issues/5044"
OPS = ("rms_normalization",)
TRIGGER = "float16 or bfloat16 with at least two rows of an odd length"
MECHANISM = (
    "a row's extent is rounded up to four bytes, so the next row's first element joins its sum of squares and is then "
    "overwritten"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, gain = case.inputs
    length = math.prod(x.shape[case.attrs["axis"] :])
    if x.dtype == "float32" or length % 2 == 0 or x.size == length:
        return [ops.reference(case)]
    y = ops.wide_reference(case).reshape(-1, length).copy()
    rows = x.wide.reshape(-1, length)
    gains = np.broadcast_to(gain.wide, x.shape).reshape(-1, length)
    with np.errstate(all="ignore"):
        squares = (rows[:-1] ** 2).sum(axis=1, keepdims=True) + rows[1:, :1] ** 2
        y[:-1] = rows[:-1] / np.sqrt(squares / length + case.attrs["epsilon"]) * gains[:-1]
        y[1:, 0] = 0  # the gain past the end is taken to be 0
        return [y.reshape(x.shape).astype(x.data.dtype)]
