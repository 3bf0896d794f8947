"""The C kernels and the references on random cases, valid or not: they refuse the same ones, and agree on the rest."""

import random
from dataclasses import replace

import numpy as np
import pytest

from opconform import ops
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase

CURVES = ("relu", "relu6", "logistic", "tanh", "hard_swish")
SHAPES = ("mean", "concatenation", "transpose", "strided_slice", "resize_nearest", "resize_bilinear")


def quantization(draw, dtype):
    """Mostly of a usual size, but also far beyond what any model has."""
    octaves = draw.choice([draw.uniform(-14, 0), draw.uniform(-14, 0), draw.randint(-14, 4), draw.uniform(-60, 30)])
    zero_point = draw.randint(-128, 127) if dtype == "int8" else int(draw.random() < 0.05)
    return {"scale": float(np.float32(2.0**octaves)), "zero_point": zero_point}


def filled(draw, x):
    values = [draw.randint(*x.bounds) for _ in range(x.size)]
    return replace(x, data=np.array(values, x.dtype).reshape(x.shape))


def attributes(draw, op, rank):
    def some(count, low, high):
        return tuple(draw.randint(low, high) for _ in range(count))

    match op:
        case "mean":
            return {"axes": some(draw.randint(0, 3), -rank, rank), "keep_dims": draw.random() < 0.5}
        case "concatenation":
            return {"axis": draw.randint(-rank - 1, rank)}
        case "transpose":
            return {"perm": draw.choice([tuple(draw.sample(range(rank), rank)), some(rank, -1, rank)])}
        case "strided_slice":
            strides = tuple(draw.choice([1, 1, 1, 2, 2**31 - 1, -1, -3, -(2**31), 0]) for _ in range(rank))
            ends = {"begin": some(rank, -6, 6), "end": some(rank, -6, 6)}
            return {**ends, "strides": strides, "shrink_axes": some(draw.randint(0, 1), -rank, rank)}
        case "resize_nearest" | "resize_bilinear":
            flags = {name: draw.random() < 0.4 for name in ("align_corners", "half_pixel_centers")}
            return {"output_size": (draw.randint(1, 4), draw.randint(1, 90)), **flags}
    return {}


def random_case(draw, op):
    dtype = draw.choice(["int8", "int8", "int8", "int16", "int16", "uint8", "int32"])
    rank = draw.choice([4, 4, 4, 4, 3] if op.startswith("resize") else [0, 1, 1, 1, 2, 2, 3, 4])
    shape = (256,) if op in CURVES else tuple(draw.randint(1, 5) for _ in range(rank))
    inputs = [Tensor(dtype, shape, **quantization(draw, dtype))]
    for _ in range(draw.randint(0, 2) if op == "concatenation" else 0):
        inputs.append(replace(inputs[0], shape=tuple(size + (draw.random() < 0.3) for size in shape)))
    rescales = op in ("relu", "relu6", "hard_swish", "mean") or draw.random() < 0.1
    output = quantization(draw, dtype) if rescales else {}
    case = ops.assemble("t", ops.operator(op), attributes(draw, op, rank), [filled(draw, x) for x in inputs], [output])
    try:
        return ops.shaped(case)
    except InvalidCase:
        return case


@pytest.mark.parametrize("op", CURVES + SHAPES)
def test_kernel_and_reference_agree(kernels, op):
    draw, seen = random.Random(op), set()
    for _ in range(150):
        case = random_case(draw, op)
        seen.add(valid := ops.is_valid(case))
        if valid:
            assert kernels.run(case).tolist() == ops.wide_reference(case).tolist(), case
        else:
            # The output of an invalid case is a placeholder, so its shape must not be all that the kernel objects to.
            with pytest.raises(RuntimeError, match=r"^(?!.*declared output shape)"):
                kernels.run(case)
    assert seen == {True, False}
