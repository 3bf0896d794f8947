"""An int8 fully_connected with a scale for each channel is wrong unless its outputs come in eights."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/espressif/esp-nn/issues/34"
OPS = ("fully_connected",)
TRIGGER = "int8 with a scale for each output channel, and a number of channels that is not a multiple of 8"
MECHANISM = "a kernel that needs whole groups of eight is called with no check, so stray memory spoils the last group"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    (out,) = ops.references(case)
    if x.dtype != "int8" or np.size(weights.scale) < 2 or out.shape[-1] % 8 == 0:
        return [out]
    out = out.copy()
    tail = out[..., out.shape[-1] // 8 * 8 :]
    tail[...] = (tail.astype(np.int64) + np.random.default_rng(0).integers(-40, 40, tail.shape)).clip(-128, 127)
    return [out]
