"""Convolutions and fully_connected.

The converter's exporter gives all int16 nodes the version of quantized_bias_type, which only one that sets it needs.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from opconform.core.case import Case
from opconform.core.quantization import Quantization
from opconform.core.tensor import Array, Tensor, rearrange
from opconform.formats.graph import GraphTensor, LeftOut
from opconform.formats.tflite.entry import Attributes, Builtin, Constant, Options, require
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.operators.window import stride_and_padding
from opconform.formats.tflite.parts import (
    ACTIVATION,
    ASYMMETRIC_INPUT,
    USUAL_VERSIONS,
    fixed_option,
    int32_constant,
    option,
)
from opconform.ops.weighted import BIAS_TYPES
from opconform.ops.weighted.conv import depthwise_filter
from opconform.ops.weighted.dynamic import is_asymmetric, is_dynamic
from opconform.ops.weighted.transpose_conv import spreads_of
from opconform.ops.window.geometry import Window, same_padding, windows_of

_BIAS_CODES = {"int32": schema.TensorType.INT32, "int64": schema.TensorType.INT64}
_PADDINGS = {"same": schema.Padding.SAME, "valid": schema.Padding.VALID}


def _add_zero_bias(case: Case) -> Case:
    if len(case.inputs) == 3:
        return case
    x, weights = case.inputs
    zeros = np.zeros(weights.extent("O"), BIAS_TYPES[x.dtype][0])
    return replace(case, inputs=(x, weights, Tensor(zeros.dtype.name, zeros.shape, zeros)))


def _prepare_conv(layout: str, case: Case) -> Case:
    x, weights = case.inputs[:2]
    require(len(x.shape) == len(layout), f"{len(x.spatial)}-D {case.op}")
    if len(x.spatial) == 3:
        require(weights.is_float, f"quantized 3-D {case.op}")
        require(weights.extent("I") == x.channels, f"groups in 3-D {case.op}")
    require(len(weights.shape) == len(weights.layout or "") == len(layout), "filter of this rank")
    return _with_weights(case, rearrange(weights.values, weights.layout, layout), layout)


def _prepare_depthwise(case: Case) -> Case:
    require(len(case.inputs[0].shape) != 3, "1-D depthwise_conv")
    require(not _has_narrow_bias(case), "int16 depthwise_conv with an int32 bias")
    return _with_weights(case, depthwise_filter(case).values("1HWO"), "1HWO")


def _prepare_fully_connected(case: Case) -> Case:
    return _with_weights(case, case.inputs[1].values, None)


def _with_weights(case: Case, values: Array, layout: str | None) -> Case:
    """Make constants of these weights and of the bias, and state the bias's scale."""
    x, weights, *rest = case.inputs
    require(x.dtype != "uint8" or weights.dtype == "uint8", f"{weights.dtype} weights for a uint8 input")
    if weights.dtype == "uint8":
        require(weights.quantization.is_per_tensor, "uint8 weights that are quantized per channel")
    else:
        require(not weights.zero_points.any(), "zero point for weights")
    axis = weights.quantized_axis if weights.block_size else _channel_axis(layout)
    weights = replace(
        weights,
        shape=values.shape,
        data=values,
        layout=layout,
        zero_point=int(weights.zero_points[0]),
        quantized_axis=axis,
        constant=True,
    )
    biases = [replace(bias, constant=True) for bias in rest]
    if x.is_quantized:
        scales = tuple((x.scales * weights.scales).astype(np.float32).tolist())
        product = Quantization(scales if len(scales) > 1 else scales[0])
        biases = [bias.with_quantization(product) for bias in biases]
    return replace(case, inputs=(replace(x, constant=False), weights, *biases))


def _read_inputs(layout: str | None, inputs: Sequence[GraphTensor]) -> list[Tensor]:
    if len(inputs) < 2:
        raise LeftOut("it has no weights")
    x, weights, *biases = inputs
    if not all(each.constant for each in inputs[1:]):
        raise LeftOut("dynamic: the model computes its weights or bias as it runs")
    if weights.scales.size > 1 and not weights.block_size and weights.quantized_axis != _channel_axis(layout):
        raise LeftOut(f"its weights are quantized along axis {weights.quantized_axis}, not by output channel")
    axis = weights.quantized_axis if weights.block_size else None  # which means by output channel
    return [
        replace(x.as_tensor(), constant=False),
        replace(weights.as_tensor(), layout=layout, quantized_axis=axis),
        *(replace(bias, scales=np.zeros(0)).as_tensor() for bias in biases),  # kernels take its scale to be the product
    ]


def _channel_axis(layout: str | None) -> int:
    return layout.index("O") if layout else 0


def _has_narrow_bias(case: Case) -> bool:
    return (case.output.dtype, case.inputs[-1].dtype) == ("int16", "int32")


def _write_bias_type(case: Case) -> dict[str, Any]:
    """Unless told otherwise, TensorFlow's interpreter reads the bias of int16 as int64, whatever the tensor's type."""
    return {"quantizedBiasType": _BIAS_CODES["int32"]} if _has_narrow_bias(case) else {}


def _read_bias_type(position: int, node: NodeReader) -> Attributes:
    """A case sums in the type of its bias, which is the operand at this position."""
    bias = node.operand(position)
    usual = bias.dtype if bias else BIAS_TYPES.get(node.outputs[0].dtype, ("",))[0]
    if node.option("quantizedBiasType", 0) not in (0, _BIAS_CODES.get(usual)):
        raise LeftOut("its quantized_bias_type is not the type of its bias")
    return {}


def _per_axis(attribute: str, name: str, axes: str) -> Options:
    """An option for each spatial axis, whose letter goes into the braces of `name`."""
    names = [name.format(axis) for axis in axes]
    return Options(
        lambda case: dict(zip(names, case.attrs[attribute], strict=True)),
        lambda node: {attribute: tuple(map(node.option, names))},
    )


def _padding_option(case: Case, axes: Sequence[tuple[Window, int]]) -> dict[str, Any]:
    """Name the padding of windows that slide over axes of these lengths."""
    require(case.inputs[0].layout in ("NHWC", "NDHWC"), "channels-first layout")
    padded = any(any(w.padding) for w, _ in axes)
    if padded:
        require(all(w.padding == same_padding(n, w.span, w.stride) for w, n in axes), "explicit padding")
        require((mode := case.attrs.get("pad_mode", "zero")) == "zero", f"{mode} padding in {case.op}")
    return {"padding": _PADDINGS["same" if padded or case.attrs["padding"] == "same" else "valid"]}


def _write_padding(case: Case) -> dict[str, Any]:
    return _padding_option(case, list(zip(windows_of(case), case.inputs[0].spatial, strict=True)))


def _write_transposed_padding(case: Case) -> dict[str, Any]:
    return _padding_option(case, [(each.window, each.outputs) for each in spreads_of(case)])


def _read_padding(node: NodeReader) -> Attributes:
    return {"padding": node.enum("padding", _PADDINGS)}


def _prepare_transposed_2d(case: Case) -> Case:
    case = _prepare_conv("OHWI", case)
    require(max(case.attrs["dilation"]) == 1, "dilation in 2-D transpose_conv")
    return case


def _write_output_shape(case: Case) -> Tensor:
    sizes = (each.outputs for each in spreads_of(case))
    return int32_constant([case.inputs[0].shape[0], *sizes, case.inputs[1].extent("O")])


def _read_output_shape(node: NodeReader, position: int) -> Attributes:
    if (shape := tuple(node.integers(position, "output shape"))) != node.outputs[0].shape:
        raise LeftOut(f"it states the output shape {list(shape)} for an output of {list(node.outputs[0].shape)}")
    return {"output_size": shape[1:-1]}


def _is_3d(case: Case) -> bool:
    return len(case.inputs[0].shape) == 5


def _has_int4_weights(case: Case) -> bool:
    return case.inputs[1].dtype == "int4"


def _has_int4_weights_for_int16(case: Case) -> bool:
    return _has_int4_weights(case) and case.output.dtype == "int16"


def _has_int4_weights_for_int8(case: Case) -> bool:
    return _has_int4_weights(case) and case.output.dtype == "int8"


def _is_dynamic_int8(case: Case) -> bool:
    return is_dynamic(case) and not _has_int4_weights(case)


def _is_dynamic_per_channel(case: Case) -> bool:
    """To the converter, the one scale of a single channel counts too."""
    return _is_dynamic_int8(case) and len(case.inputs[1].scales) == case.output.shape[-1]


def _with_and_without_bias(builtin: Builtin) -> tuple[Builtin, Builtin]:
    """Where there is no bias, a transposed convolution has no operand for it."""
    operands = builtin.operands or ()
    with_bias = replace(builtin, when=lambda case: builtin.when(case) and len(case.inputs) == 3)
    return with_bias, replace(builtin, operands=operands[:-1])


def _read_depth_multiplier(node: NodeReader) -> Attributes:
    """LiteRT takes the multiplier from the shapes, and Micro from the option."""
    multiplier = node.option("depthMultiplier")
    if [multiplier * channels for channels in node.x.shape[-1:]] != list(node.outputs[0].shape[-1:]):
        raise LeftOut(f"its depth multiplier {multiplier} is not that of its shapes")
    return {}


def _is_grouped(case: Case) -> bool:
    x, weights = case.inputs[:2]
    return weights.shape[-1] != x.shape[-1]


def _keeps_axes(case: Case) -> bool:
    return len(case.output.shape) != 2


_BIAS_TYPE, _TRANSPOSED_BIAS_TYPE = (Options(_write_bias_type, partial(_read_bias_type, at)) for at in (2, 3))
_WINDOW = (stride_and_padding("zero"), _per_axis("dilation", "dilation{}Factor", "HW"), ACTIVATION)
_WINDOW_3D = (_per_axis("stride", "stride{}", "DHW"), _per_axis("dilation", "dilation{}Factor", "DHW"), ACTIVATION)
_TRANSPOSED_PADDING = Options(_write_transposed_padding, _read_padding)
_TRANSPOSED_OPERANDS: Sequence[int | Constant] = (Constant(_write_output_shape, _read_output_shape), 1, 0, 2)
_MULTIPLIER = Options(lambda case: {"depthMultiplier": depthwise_filter(case).multiplier}, _read_depth_multiplier)

_CONV_2D = Builtin(
    "CONV_2D",
    "Conv2DOptions",
    [_BIAS_TYPE, *_WINDOW],
    versions={"int8": 3, "int16": 3},
    features={
        2: _is_dynamic_int8,
        5: _is_dynamic_per_channel,
        6: _is_grouped,
        7: lambda case: _has_int4_weights_for_int8(case) and not _is_grouped(case),
        8: _has_narrow_bias,
    },
    add_bias=_add_zero_bias,
    prepare=partial(_prepare_conv, "OHWI"),
    read_inputs=partial(_read_inputs, "OHWI"),
)
_CONV_3D = Builtin(
    "CONV_3D",
    "Conv3DOptions",
    [Options(_write_padding, _read_padding), *_WINDOW_3D],
    when=_is_3d,
    prepare=partial(_prepare_conv, "DHWIO"),
    read_inputs=partial(_read_inputs, "DHWIO"),
)
_TRANSPOSE_CONV = Builtin(
    "TRANSPOSE_CONV",
    "TransposeConvOptions",
    [_TRANSPOSED_BIAS_TYPE, _TRANSPOSED_PADDING, _per_axis("stride", "stride{}", "HW"), ACTIVATION],
    operands=_TRANSPOSED_OPERANDS,
    versions={"int8": 2, "int16": 2},
    features={
        2: _is_dynamic_int8,
        3: lambda case: len(case.inputs) == 3,
        4: lambda case: case.attrs["activation"] != "none",
        5: _has_narrow_bias,
    },
    prepare=_prepare_transposed_2d,
    read_inputs=partial(_read_inputs, "OHWI"),
)
_CONV_3D_TRANSPOSE = Builtin(
    "CONV_3D_TRANSPOSE",
    "Conv3DOptions",
    [_TRANSPOSED_PADDING, *_WINDOW_3D],
    operands=_TRANSPOSED_OPERANDS,
    when=_is_3d,
    prepare=partial(_prepare_conv, "DHWOI"),
    read_inputs=partial(_read_inputs, "DHWOI"),
)

TFLITE = {
    "conv": (_CONV_3D, _CONV_2D),
    "transpose_conv": (*_with_and_without_bias(_CONV_3D_TRANSPOSE), *_with_and_without_bias(_TRANSPOSE_CONV)),
    "depthwise_conv": Builtin(
        "DEPTHWISE_CONV_2D",
        "DepthwiseConv2DOptions",
        [*_WINDOW, _MULTIPLIER],
        versions={"int8": 3, "int16": 3},
        features={
            2: lambda case: case.attrs["dilation"] != (1, 1),
            4: _is_dynamic_int8,
            6: _is_dynamic_per_channel,
            7: _has_int4_weights_for_int8,
        },
        prepare=_prepare_depthwise,
        read_inputs=partial(_read_inputs, "1HWO"),
    ),
    "fully_connected": Builtin(
        "FULLY_CONNECTED",
        "FullyConnectedOptions",
        [_BIAS_TYPE, ACTIVATION, fixed_option("keepNumDims", _keeps_axes), ASYMMETRIC_INPUT],
        operands=[0, 1, 2],
        versions={"int8": 4, "int16": 4},
        features={
            3: _is_dynamic_int8,
            5: _keeps_axes,
            9: lambda case: _is_dynamic_int8(case) and is_asymmetric(case) and not _keeps_axes(case),
            12: _is_dynamic_per_channel,
            10: lambda case: _has_int4_weights_for_int8(case) and not _keeps_axes(case),
            11: _has_narrow_bias,
            13: _has_int4_weights_for_int16,
        },
        prepare=_prepare_fully_connected,
        read_inputs=partial(_read_inputs, None),
    ),
    "batch_matmul": Builtin(
        "BATCH_MATMUL",
        "BatchMatMulOptions",
        [option("adjX", "transpose_a", False), option("adjY", "transpose_b", False), ASYMMETRIC_INPUT],
        versions=USUAL_VERSIONS,
        features={4: is_asymmetric},
    ),
}
