"""An 8-bit fully_connected wraps around when it adds the output's zero point to a sum that fills 16 bits."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/google/ruy/pull/272"
OPS = ("fully_connected",)
TRIGGER = (
    "an int8 or uint8 output with a zero point other than 0, and a rescaled sum that, with the zero point, passes the "
    "end of int16 on the zero point's side"
)
MECHANISM = (
    "the rescaled sum is saturated to int16 and the zero point is added there without saturation, so the result lands "
    "at the opposite end of the output's range"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    out, y = case.output, ops.reference(case)
    if out.dtype not in ("int8", "uint8") or not out.zero_point:
        return [y]
    op = ops.operator(case.op)
    arithmetic = op.arithmetic(case)
    scaled = np.floor(op.accumulators(case) * op.multipliers(case, arithmetic) + 0.5)
    exact = scaled.clip(-32768, 32767).astype(np.int64).reshape(y.shape) + out.zero_point
    wrapped = (exact + 32768) % 65536 - 32768
    return [np.where(wrapped != exact, op.activate(wrapped, case, arithmetic), y).astype(y.dtype)]
