"""A uint8 mul adds the zero point of its output before it rescales."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/sonos/tract/pull/1327"
OPS = ("mul",)
TRIGGER = "quantized uint8 with an output zero point other than 0 and a multiplier other than 1"
MECHANISM = "the output's zero point joins the integer product, and so is scaled by the multiplier with it"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    out = case.output
    if a.dtype != "uint8" or not out.zero_point:
        return list(ops.references(case))
    multiplier = a.scale * b.scale / out.scale
    if case.attrs.get("quantized_multiplier") is not None:
        multiplier = (np.array(case.attrs["quantized_multiplier"]) * 2.0 ** (np.array(case.attrs["shift"]) - 31)).item()
    scaled = (a.minus_zero_point * b.minus_zero_point + out.zero_point) * multiplier
    stored = np.asarray(np.floor(scaled + 0.5).clip(0, 255)).astype(np.int64)
    op = ops.operator(case.op)
    return [np.asarray(op.activate(stored, case, op.arithmetic(case))).astype(np.uint8)]
