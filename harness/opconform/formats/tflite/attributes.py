"""For each TFLite operator, which operator it is here and with which attributes: the way back from `operators`."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.core.dtypes import FLOAT32_MAX
from opconform.formats.tflite.operands import LeftOut, Operands, tensor_of
from opconform.formats.tflite.operators import ACTIVATIONS, BIAS_CODES, MIRROR_MODES, PADDINGS
from opconform.ops.padding import fill_value
from opconform.ops.weighted import BIAS_TYPES

Attributes = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    op: str
    options_table: str = ""  # none, if it has no fields
    attributes: Callable[[Operands], Attributes] = lambda _: {}
    tensors: int | None = 1  # how many operands are the case's inputs, the rest being attributes; None is all
    weight_layout: str | None = None


def _activation(operands: Operands) -> Attributes:
    return {"activation": operands.word("fusedActivationFunction", ACTIVATIONS)}


def _sum(operands: Operands) -> Attributes:
    """With pot_scale_int16, which is on by default, LiteRT only shifts if all scales are about powers of two."""
    scales = [float(x.scales[0]) for x in (*operands.inputs, operands.output) if x and x.scales.size]
    powers = bool(scales) and all(scale > 0 and abs(math.remainder(math.log2(scale), 1)) < 1e-3 for scale in scales)
    if operands.option("potScaleInt16", False) and operands.output.dtype == "int16" and powers:
        raise LeftOut("opconform has no pot_scale_int16, which rounds in another way where scales are powers of two")
    return _activation(operands)


def _window(operands: Operands) -> Attributes:
    stride = operands.option("strideH"), operands.option("strideW")
    return {"stride": stride, "padding": operands.word("padding", PADDINGS), **_activation(operands)}


def _pool(operands: Operands) -> Attributes:
    return {"kernel": (operands.option("filterHeight"), operands.option("filterWidth")), **_window(operands)}


def _dilated_window(operands: Operands) -> Attributes:
    return {"dilation": (operands.option("dilationHFactor"), operands.option("dilationWFactor")), **_window(operands)}


def _conv(operands: Operands) -> Attributes:
    _require_usual_accumulator(operands)
    return _dilated_window(operands)


def _depthwise_conv(operands: Operands) -> Attributes:
    """LiteRT takes the multiplier from the shapes, and Micro from the option."""
    multiplier = operands.option("depthMultiplier")
    if [multiplier * channels for channels in operands.shape[-1:]] != list(operands.output.shape[-1:]):
        raise LeftOut(f"its depth multiplier {multiplier} is not that of its shapes")
    return _dilated_window(operands)


def _fully_connected(operands: Operands) -> Attributes:
    operands.ignore("keepNumDims")  # the output's shape says it
    operands.ignore("asymmetricQuantizeInputs")  # only hybrid layers quantize their inputs
    _require_usual_accumulator(operands)
    return _activation(operands)


def _require_usual_accumulator(operands: Operands) -> None:
    """A case sums in the type of its bias."""
    bias = next(iter(operands.inputs[2:]), None)
    usual = bias.dtype if bias else BIAS_TYPES.get(operands.output.dtype, ("",))[0]
    if operands.option("quantizedBiasType", 0) not in (0, BIAS_CODES.get(usual)):
        raise LeftOut("its quantized_bias_type is not the type of its bias")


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
    operands.ignore("newShape", "squeezeDims")  # the output's shape says it
    if len(operands.inputs) > 1 and operands.inputs[1]:
        operands.parameter(1, "shape")
    return {}


def _mean(operands: Operands) -> Attributes:
    axes = dict.fromkeys(axis % max(len(operands.shape), 1) for axis in operands.integers(1, "axes"))
    return {"axes": tuple(axes), "keep_dims": operands.option("keepDims", False)}


def _concatenation(operands: Operands) -> Attributes:
    return {"axis": operands.option("axis", 0)}


def _transpose(operands: Operands) -> Attributes:
    return {"perm": tuple(axis % max(len(operands.shape), 1) for axis in operands.integers(1, "permutation"))}


def _strided_slice(operands: Operands) -> Attributes:
    """Masks, and axes that the operands do not mention, become plain bounds."""

    def masked(mask: str, axis: int) -> bool:
        return bool(operands.option(mask, 0) >> axis & 1)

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
        "align_corners": operands.option("alignCorners", False),
        "half_pixel_centers": operands.option("halfPixelCenters", False),
    }


ENTRIES: Mapping[str, Entry] = {
    **{op.upper(): Entry(op) for op in ("quantize", "dequantize", "relu", "relu6", "logistic", "tanh", "hard_swish")},
    "ADD": Entry("add", "AddOptions", _sum, 2),
    "SUB": Entry("sub", "SubOptions", _sum, 2),
    "MUL": Entry("mul", "MulOptions", _activation, 2),
    "RESHAPE": Entry("reshape", "ReshapeOptions", _reshape),
    "SQUEEZE": Entry("reshape", "SqueezeOptions", _reshape),
    "EXPAND_DIMS": Entry("reshape", "", _reshape),
    "PAD": Entry("pad", "", _pad),
    "PADV2": Entry("pad", "", _pad),
    "MIRROR_PAD": Entry("pad", "MirrorPadOptions", _mirror_pad),
    "MAX_POOL_2D": Entry("max_pool", "Pool2DOptions", _pool),
    "AVERAGE_POOL_2D": Entry("avg_pool", "Pool2DOptions", _pool),
    "L2_POOL_2D": Entry("l2_pool", "Pool2DOptions", _pool),
    "CONV_2D": Entry("conv", "Conv2DOptions", _conv, 3, "OHWI"),
    "DEPTHWISE_CONV_2D": Entry("depthwise_conv", "DepthwiseConv2DOptions", _depthwise_conv, 3, "1HWO"),
    "FULLY_CONNECTED": Entry("fully_connected", "FullyConnectedOptions", _fully_connected, 3),
    "LEAKY_RELU": Entry("leaky_relu", "LeakyReluOptions", lambda operands: {"alpha": operands.option("alpha")}),
    "SOFTMAX": Entry("softmax", "SoftmaxOptions", lambda operands: {"beta": operands.option("beta")}),
    "MEAN": Entry("mean", "ReducerOptions", _mean),
    "CONCATENATION": Entry("concatenation", "ConcatenationOptions", _concatenation, None),
    "TRANSPOSE": Entry("transpose", "", _transpose),
    "STRIDED_SLICE": Entry("strided_slice", "StridedSliceOptions", _strided_slice),
    "RESIZE_NEAREST_NEIGHBOR": Entry("resize_nearest", "ResizeNearestNeighborOptions", _resize),
    "RESIZE_BILINEAR": Entry("resize_bilinear", "ResizeBilinearOptions", _resize),
}
