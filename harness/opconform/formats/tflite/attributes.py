"""For each TFLite operator, which operator it is here and with which attributes: the way back from `operators`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.formats.tflite.operands import LeftOut, Operands, tensor_of
from opconform.formats.tflite.operators import ACTIVATIONS, MIRROR_MODES, PADDINGS
from opconform.ops.padding import fill_value
from opconform.tensor import FLOAT32_MAX

Attributes = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    op: str
    attributes: Callable[[Operands], Attributes] = lambda _: {}
    tensors: int | None = 1  # how many operands are the case's inputs, the rest being attributes; None is all
    weight_layout: str | None = None


def _activation(operands: Operands) -> Attributes:
    return {"activation": operands.word("fusedActivationFunction", ACTIVATIONS)}


def _window(operands: Operands) -> Attributes:
    stride = operands.option("strideH"), operands.option("strideW")
    return {"stride": stride, "padding": operands.word("padding", PADDINGS), **_activation(operands)}


def _pool(operands: Operands) -> Attributes:
    return {"kernel": (operands.option("filterHeight"), operands.option("filterWidth")), **_window(operands)}


def _conv(operands: Operands) -> Attributes:
    return {"dilation": (operands.option("dilationHFactor"), operands.option("dilationWFactor")), **_window(operands)}


def _fully_connected(operands: Operands) -> Attributes:
    """keep_num_dims needs no attribute: the output's shape says it."""
    operands.word("weightsFormat", {"default": 0})
    return _activation(operands)


def _pad(operands: Operands) -> Attributes:
    amounts = operands.integers(1, "paddings")
    pads = {"pads": tuple(zip(amounts[::2], amounts[1::2], strict=False))}
    x, has_value = operands.inputs[0], any(operands.inputs[2:3])
    if x is None or not has_value:
        return pads
    stored, like = operands.parameter(2, "padding value").item(0), tensor_of(x)
    value = (stored - int(like.zero_points[0])) * float(like.scales[0])
    if not abs(value) <= FLOAT32_MAX or fill_value(like, "constant", float(np.float32(value))) != stored:
        raise LeftOut(f"no finite float32 stands for its padding value {stored}")
    return pads | {"mode": "constant", "value": value}


def _mirror_pad(operands: Operands) -> Attributes:
    return _pad(operands) | {"mode": operands.word("mode", MIRROR_MODES)}


def _reshape(operands: Operands) -> Attributes:
    if len(operands.inputs) > 1 and operands.inputs[1]:
        operands.parameter(1, "shape")
    return {}


def _mean(operands: Operands) -> Attributes:
    axes = dict.fromkeys(axis % max(len(operands.shape), 1) for axis in operands.integers(1, "axes"))
    return {"axes": tuple(axes), "keep_dims": operands.options.get("keepDims", False)}


def _concatenation(operands: Operands) -> Attributes:
    operands.word("fusedActivationFunction", {"none": 0})
    return {"axis": operands.options.get("axis", 0)}


def _transpose(operands: Operands) -> Attributes:
    return {"perm": tuple(axis % max(len(operands.shape), 1) for axis in operands.integers(1, "permutation"))}


def _strided_slice(operands: Operands) -> Attributes:
    """Masks, and axes that the operands do not mention, become plain bounds."""
    if operands.options.get("ellipsisMask") or operands.options.get("newAxisMask") or operands.options.get("offset"):
        raise LeftOut("opconform's strided_slice has no ellipsis, new axis or offset")

    def masked(mask: str, axis: int) -> bool:
        return bool(operands.options.get(mask, 0) >> axis & 1)

    stated = list(zip(*(operands.integers(position, "bounds") for position in (1, 2, 3)), strict=False))
    slices = []
    for axis, size in enumerate(operands.shape):
        begin, end, stride = stated[axis] if axis < len(stated) else (0, size, 1)
        first, past = (0, size) if stride > 0 else (size - 1, -size - 1)
        begin = first if masked("beginMask", axis) else min(max(begin, -size - 1), size)
        end = past if masked("endMask", axis) else min(max(end, -size - 1), size)
        slices.append((begin % size, begin % size + 1, 1) if masked("shrinkAxisMask", axis) else (begin, end, stride))
    shrunk = tuple(axis for axis in range(len(slices)) if masked("shrinkAxisMask", axis))
    return dict(zip(("begin", "end", "strides"), zip(*slices, strict=True), strict=False)) | {"shrink_axes": shrunk}


def _resize(operands: Operands) -> Attributes:
    return {
        "output_size": tuple(operands.integers(1, "size")),
        "align_corners": operands.options.get("alignCorners", False),
        "half_pixel_centers": operands.options.get("halfPixelCenters", False),
    }


ENTRIES: Mapping[str, Entry] = {
    **{op.upper(): Entry(op, _activation, 2) for op in ("mul", "add", "sub")},
    **{op.upper(): Entry(op) for op in ("quantize", "dequantize", "relu", "relu6", "logistic", "tanh", "hard_swish")},
    **dict.fromkeys(("RESHAPE", "SQUEEZE", "EXPAND_DIMS"), Entry("reshape", _reshape)),
    "PAD": Entry("pad", _pad),
    "PADV2": Entry("pad", _pad),
    "MIRROR_PAD": Entry("pad", _mirror_pad),
    "MAX_POOL_2D": Entry("max_pool", _pool),
    "AVERAGE_POOL_2D": Entry("avg_pool", _pool),
    "L2_POOL_2D": Entry("l2_pool", _pool),
    "CONV_2D": Entry("conv", _conv, 3, "OHWI"),
    "DEPTHWISE_CONV_2D": Entry("depthwise_conv", _conv, 3, "1HWO"),
    "FULLY_CONNECTED": Entry("fully_connected", _fully_connected, 3),
    "LEAKY_RELU": Entry("leaky_relu", lambda operands: {"alpha": operands.option("alpha")}),
    "SOFTMAX": Entry("softmax", lambda operands: {"beta": operands.option("beta")}),
    "MEAN": Entry("mean", _mean),
    "CONCATENATION": Entry("concatenation", _concatenation, None),
    "TRANSPOSE": Entry("transpose", _transpose),
    "STRIDED_SLICE": Entry("strided_slice", _strided_slice),
    "RESIZE_NEAREST_NEIGHBOR": Entry("resize_nearest", _resize),
    "RESIZE_BILINEAR": Entry("resize_bilinear", _resize),
}
