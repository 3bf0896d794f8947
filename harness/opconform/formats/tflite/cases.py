"""Which case a TFLite operation is: the way back from `operators`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from pydantic import ValidationError

from opconform import ops
from opconform.case import Case
from opconform.errors import InvalidCase
from opconform.formats.tflite.operators import ACTIVATIONS, MIRROR_MODES, PADDINGS
from opconform.formats.tflite.reader import Operation, Stored
from opconform.ops.padding import fill_value
from opconform.spec.models import attributes_model
from opconform.tensor import DTYPES, FLOAT32_MAX, Array, Tensor

Attributes = dict[str, Any]


class LeftOut(Exception):
    """The operation is no case. The message says why."""


@dataclass(frozen=True)
class _Operands:
    """Only those that do not depend on the model's input are `constant`."""

    inputs: Sequence[Stored | None]
    options: Mapping[str, Any]

    def parameter(self, position: int, name: str) -> Array:
        x = self.inputs[position] if position < len(self.inputs) else None
        if x and 0 in x.shape:  # a constant of no bytes has no buffer
            return np.zeros(x.shape)
        if x is None or not x.constant or x.data is None:
            raise LeftOut(f"dynamic: the model computes its {name} as it runs")
        return x.data

    def integers(self, position: int, name: str) -> list[int]:
        if (values := self.parameter(position, name)).dtype.kind not in "iu":
            raise LeftOut(f"it states its {name} as {values.dtype}, not as integers")
        return [int(n) for n in values.ravel()]

    def option(self, name: str) -> Any:
        if name not in self.options:
            raise LeftOut(f"it lacks the option {name}")
        return self.options[name]

    def word(self, name: str, codes: Mapping[str, int]) -> str:
        code = self.options.get(name, 0)
        for word in (word for word in codes if codes[word] == code):
            return word
        raise LeftOut(f"opconform has no {name} {code}")

    @property
    def shape(self) -> tuple[int, ...]:
        return self.inputs[0].shape if self.inputs[0] else ()


@dataclass(frozen=True)
class _Entry:
    op: str
    attributes: Callable[[_Operands], Attributes] = lambda _: {}
    tensors: int | None = 1  # how many operands are the case's inputs, the rest being attributes; None is all
    weight_layout: str | None = None


def case_of(operation: Operation, tensors: Sequence[Stored]) -> tuple[Case, tuple[int, ...]]:
    """The case, without an id, and the index of each of its inputs among the tensors. Raises `LeftOut`."""
    entry = _ENTRIES.get(operation.operator)
    if entry is None or entry.op not in ops.operators():
        raise LeftOut(f"opconform has no operator for {operation.operator}")
    indices = operation.inputs[: entry.tensors]
    indices = indices[:2] if indices[2:] == (-1,) else indices  # no bias
    if not indices or -1 in indices or len(operation.outputs) != 1:
        raise LeftOut("it lacks an input, or has not exactly one output")
    op, stored = ops.operator(entry.op), [tensors[index] for index in indices]
    inputs = _weighted_inputs(stored, entry.weight_layout) if op.has_weights else [_tensor(x) for x in stored]
    if all(x.constant for x in inputs):
        inputs[0] = replace(inputs[0], constant=False)
    y = _tensor(tensors[operation.outputs[0]])
    output = {"dtype": y.dtype, "shape": y.shape, "scale": y.scale, "zero_point": y.zero_point}
    operands = _Operands([tensors[index] if index >= 0 else None for index in operation.inputs], operation.options)
    try:
        attributes = attributes_model(op.name)(**entry.attributes(operands))
        ops.check(case := ops.assemble("", op, dict(attributes), inputs, output))
    except ValidationError as error:
        raise LeftOut(f"its {error.errors()[0]['loc'][0]} is outside what {op.name} takes") from None
    except InvalidCase as error:
        raise LeftOut(str(error).partition("; ")[0]) from None  # the rest tells a spec's author what to do
    return case, indices


def _tensor(x: Stored) -> Tensor:
    if x.dtype not in DTYPES:
        raise LeftOut(f"opconform has no {x.dtype} tensors")
    if 0 in x.shape:
        raise LeftOut("one of its tensors is empty")
    plain = Tensor(x.dtype, x.shape, x.data, constant=x.constant)
    if plain.is_float or not x.scales.size:
        return plain
    if not (usable := (x.scales >= 2.0**-126) & (x.scales <= FLOAT32_MAX)).all():
        raise LeftOut(f"it has the scale {x.scales[~usable][0]}, which is no positive, normal float32")
    low, high = plain.ends
    if not (usable := (x.zero_points >= low) & (x.zero_points <= high)).all():
        raise LeftOut(f"it has the zero point {x.zero_points[~usable][0]}, which is outside {x.dtype}")
    scales, zero_points = tuple(x.scales.tolist()), tuple(x.zero_points.tolist()) or (0,)
    return replace(
        plain,
        scale=scales if len(scales) > 1 else scales[0],
        zero_point=zero_points if len(set(zero_points)) > 1 else zero_points[0],
    )


def _weighted_inputs(stored: Sequence[Stored], layout: str | None) -> list[Tensor]:
    if len(stored) < 2:
        raise LeftOut("it has no weights")
    x, weights, *bias = stored
    if x.dtype == "float32" and weights.dtype != "float32":
        raise LeftOut(f"hybrid: float32 activations with {weights.dtype} weights")
    if not all(each.constant for each in stored[1:]):
        raise LeftOut("dynamic: the model computes its weights or bias as it runs")
    if weights.scales.size > 1 and weights.quantized_axis != (layout or "O").index("O"):
        raise LeftOut(f"its weights are quantized along axis {weights.quantized_axis}, not by output channel")
    return [
        replace(_tensor(x), constant=False),
        replace(_tensor(weights), layout=layout),
        *(_tensor(replace(each, scales=np.zeros(0))) for each in bias),  # kernels take its scale to be the product
    ]


def _activation(operands: _Operands) -> Attributes:
    return {"activation": operands.word("fusedActivationFunction", ACTIVATIONS)}


def _window(operands: _Operands) -> Attributes:
    stride = operands.option("strideH"), operands.option("strideW")
    return {"stride": stride, "padding": operands.word("padding", PADDINGS), **_activation(operands)}


def _pool(operands: _Operands) -> Attributes:
    return {"kernel": (operands.option("filterHeight"), operands.option("filterWidth")), **_window(operands)}


def _conv(operands: _Operands) -> Attributes:
    return {"dilation": (operands.option("dilationHFactor"), operands.option("dilationWFactor")), **_window(operands)}


def _fully_connected(operands: _Operands) -> Attributes:
    """keep_num_dims needs no attribute: the output's shape says it."""
    operands.word("weightsFormat", {"default": 0})
    return _activation(operands)


def _pad(operands: _Operands) -> Attributes:
    amounts = operands.integers(1, "paddings")
    pads = {"pads": tuple(zip(amounts[::2], amounts[1::2], strict=False))}
    x, given = (*operands.inputs, None)[0:3:2]
    if x is None or given is None:
        return pads
    stored, like = operands.parameter(2, "padding value").item(0), _tensor(x)
    value = (stored - int(like.zero_points[0])) * float(like.scales[0])
    if not abs(value) <= FLOAT32_MAX or fill_value(like, "constant", float(np.float32(value))) != stored:
        raise LeftOut(f"no finite float32 stands for its padding value {stored}")
    return pads | {"mode": "constant", "value": value}


def _mirror_pad(operands: _Operands) -> Attributes:
    return _pad(operands) | {"mode": operands.word("mode", MIRROR_MODES)}


def _reshape(operands: _Operands) -> Attributes:
    if len(operands.inputs) > 1 and operands.inputs[1]:
        operands.parameter(1, "shape")
    return {}


def _mean(operands: _Operands) -> Attributes:
    axes = dict.fromkeys(axis % max(len(operands.shape), 1) for axis in operands.integers(1, "axes"))
    return {"axes": tuple(axes), "keep_dims": operands.options.get("keepDims", False)}


def _concatenation(operands: _Operands) -> Attributes:
    operands.word("fusedActivationFunction", {"none": 0})
    return {"axis": operands.options.get("axis", 0)}


def _transpose(operands: _Operands) -> Attributes:
    return {"perm": tuple(axis % max(len(operands.shape), 1) for axis in operands.integers(1, "permutation"))}


def _strided_slice(operands: _Operands) -> Attributes:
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


def _resize(operands: _Operands) -> Attributes:
    return {
        "output_size": tuple(operands.integers(1, "size")),
        "align_corners": operands.options.get("alignCorners", False),
        "half_pixel_centers": operands.options.get("halfPixelCenters", False),
    }


_ENTRIES: Mapping[str, _Entry] = {
    **{op.upper(): _Entry(op, _activation, 2) for op in ("mul", "add", "sub")},
    **{op.upper(): _Entry(op) for op in ("quantize", "dequantize", "relu", "relu6", "logistic", "tanh", "hard_swish")},
    **dict.fromkeys(("RESHAPE", "SQUEEZE", "EXPAND_DIMS"), _Entry("reshape", _reshape)),
    "PAD": _Entry("pad", _pad),
    "PADV2": _Entry("pad", _pad),
    "MIRROR_PAD": _Entry("pad", _mirror_pad),
    "MAX_POOL_2D": _Entry("max_pool", _pool),
    "AVERAGE_POOL_2D": _Entry("avg_pool", _pool),
    "L2_POOL_2D": _Entry("l2_pool", _pool),
    "CONV_2D": _Entry("conv", _conv, 3, "OHWI"),
    "DEPTHWISE_CONV_2D": _Entry("depthwise_conv", _conv, 3, "1HWO"),
    "FULLY_CONNECTED": _Entry("fully_connected", _fully_connected, 3),
    "LEAKY_RELU": _Entry("leaky_relu", lambda operands: {"alpha": operands.option("alpha")}),
    "SOFTMAX": _Entry("softmax", lambda operands: {"beta": operands.option("beta")}),
    "MEAN": _Entry("mean", _mean),
    "CONCATENATION": _Entry("concatenation", _concatenation, None),
    "TRANSPOSE": _Entry("transpose", _transpose),
    "STRIDED_SLICE": _Entry("strided_slice", _strided_slice),
    "RESIZE_NEAREST_NEIGHBOR": _Entry("resize_nearest", _resize),
    "RESIZE_BILINEAR": _Entry("resize_bilinear", _resize),
}
