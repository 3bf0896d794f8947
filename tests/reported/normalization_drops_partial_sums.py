"""Layer and RMS normalization lose partial sums when a row's last group of lanes is short."""

import math

import numpy as np

from opconform import ops

SOURCE = "https://github.com/ggml-org/llama.cpp/pull/26708"
OPS = ("rms_normalization", "layer_normalization")
TRIGGER = (
    "float32 rows that take fewer than 1,024 threads (one for four values if the length divides by 4, else one for "
    "each), where the last group of 32 has fewer threads than there are groups"
)
MECHANISM = (
    "each lane of the last group fetches one group's partial sum, so the sums for which it has no lane are left out "
    "of the mean and the variance"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, gain, *bias = case.inputs
    length = math.prod(x.shape[case.attrs["axis"] :])
    each = 1 if length % 4 else 4
    threads = length // each
    groups, lanes = -(-threads // 32), threads % 32
    if x.dtype != "float32" or threads >= 1024 or not 0 < lanes < groups:
        return [ops.reference(case)]
    counted = lanes * 32 * each
    rows = x.wide.reshape(-1, length)
    with np.errstate(all="ignore"):
        if case.op == "layer_normalization":
            rows = rows - rows[:, :counted].sum(axis=1, keepdims=True) / length
        variance = (rows[:, :counted] ** 2).sum(axis=1, keepdims=True) / length
        y = (rows / np.sqrt(variance + case.attrs["epsilon"])).reshape(x.shape) * gain.wide
        return [(y + bias[0].wide if bias else y).astype(np.float32)]
