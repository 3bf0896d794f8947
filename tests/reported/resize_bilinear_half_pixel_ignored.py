"""resize_bilinear ignores half_pixel_centers."""

import dataclasses

from opconform import ops

SOURCE = "https://github.com/onnx/tensorflow-onnx/pull/932"
OPS = ("resize_bilinear",)
TRIGGER = "half_pixel_centers with an output size other than the input's"
MECHANISM = "positions are always mapped from the corner of a pixel and not from its centre"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.attrs["half_pixel_centers"]:
        case = dataclasses.replace(case, attrs={**case.attrs, "half_pixel_centers": False})
    return list(ops.references(case))
