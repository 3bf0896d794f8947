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
from opconform.formats.tflite.entry import Attributes, Builtin, Options, require
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.operators.window import stride_and_padding
from opconform.formats.tflite.parts import ACTIVATION, USUAL_VERSIONS, fixed_option, option
from opconform.ops.weighted import BIAS_TYPES
from opconform.ops.weighted.conv import depthwise_filter

_BIAS_CODES = {"int32": schema.TensorType.INT32, "int64": schema.TensorType.INT64}


def _add_zero_bias(case: Case) -> Case:
    if len(case.inputs) == 3:
        return case
    x, weights = case.inputs
    zeros = np.zeros(weights.extent("O"), BIAS_TYPES[x.dtype][0])
    return replace(case, inputs=(x, weights, Tensor(zeros.dtype.name, zeros.shape, zeros)))


def _prepare_conv(case: Case) -> Case:
    weights = case.inputs[1]
    return _with_weights(case, rearrange(weights.values, weights.layout, "OHWI"), "OHWI")


def _prepare_depthwise(case: Case) -> Case:
    require(not _has_narrow_bias(case), "int16 depthwise_conv with an int32 bias")
    return _with_weights(case, depthwise_filter(case).values("1HWO"), "1HWO")


def _prepare_fully_connected(case: Case) -> Case:
    return _with_weights(case, case.inputs[1].values, None)


def _with_weights(case: Case, values: Array, layout: str | None) -> Case:
    """Make constants of these weights and of the bias, and state the bias's scale."""
    x, weights, *rest = case.inputs
    require(not weights.zero_points.any(), "zero point for weights")
    axis = _channel_axis(layout)
    weights = replace(
        weights, shape=values.shape, data=values, layout=layout, zero_point=0, quantized_axis=axis, constant=True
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
    if x.dtype == "float32" and weights.dtype != "float32":
        raise LeftOut(f"hybrid: float32 activations with {weights.dtype} weights")
    if not all(each.constant for each in inputs[1:]):
        raise LeftOut("dynamic: the model computes its weights or bias as it runs")
    if weights.scales.size > 1 and weights.quantized_axis != _channel_axis(layout):
        raise LeftOut(f"its weights are quantized along axis {weights.quantized_axis}, not by output channel")
    return [
        replace(x.as_tensor(), constant=False),
        replace(weights.as_tensor(), layout=layout, quantized_axis=None),  # which means by output channel
        *(replace(bias, scales=np.zeros(0)).as_tensor() for bias in biases),  # kernels take its scale to be the product
    ]


def _channel_axis(layout: str | None) -> int:
    return layout.index("O") if layout else 0


def _has_narrow_bias(case: Case) -> bool:
    return (case.output.dtype, case.inputs[-1].dtype) == ("int16", "int32")


def _write_bias_type(case: Case) -> dict[str, Any]:
    """Unless told otherwise, TensorFlow's interpreter reads the bias of int16 as int64, whatever the tensor's type."""
    return {"quantizedBiasType": _BIAS_CODES["int32"]} if _has_narrow_bias(case) else {}


def _read_bias_type(node: NodeReader) -> Attributes:
    """A case sums in the type of its bias."""
    bias = node.operand(2)
    usual = bias.dtype if bias else BIAS_TYPES.get(node.outputs[0].dtype, ("",))[0]
    if node.option("quantizedBiasType", 0) not in (0, _BIAS_CODES.get(usual)):
        raise LeftOut("its quantized_bias_type is not the type of its bias")
    return {}


def _write_dilation(case: Case) -> dict[str, Any]:
    height, width = case.attrs["dilation"]
    return {"dilationHFactor": height, "dilationWFactor": width}


def _read_dilation(node: NodeReader) -> Attributes:
    return {"dilation": (node.option("dilationHFactor"), node.option("dilationWFactor"))}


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


_BIAS_TYPE = Options(_write_bias_type, _read_bias_type)
_WINDOW = (stride_and_padding("zero"), Options(_write_dilation, _read_dilation), ACTIVATION)
_MULTIPLIER = Options(lambda case: {"depthMultiplier": depthwise_filter(case).multiplier}, _read_depth_multiplier)
_NOT_HYBRID = fixed_option("asymmetricQuantizeInputs", lambda case: False)  # only hybrid layers quantize their inputs

TFLITE = {
    "conv": Builtin(
        "CONV_2D",
        "Conv2DOptions",
        [_BIAS_TYPE, *_WINDOW],
        versions={"int8": 3, "int16": 3},
        features={6: _is_grouped, 8: _has_narrow_bias},
        add_bias=_add_zero_bias,
        prepare=_prepare_conv,
        read_inputs=partial(_read_inputs, "OHWI"),
    ),
    "depthwise_conv": Builtin(
        "DEPTHWISE_CONV_2D",
        "DepthwiseConv2DOptions",
        [*_WINDOW, _MULTIPLIER],
        versions={"int8": 3, "int16": 3},
        features={2: lambda case: case.attrs["dilation"] != (1, 1)},
        prepare=_prepare_depthwise,
        read_inputs=partial(_read_inputs, "1HWO"),
    ),
    "fully_connected": Builtin(
        "FULLY_CONNECTED",
        "FullyConnectedOptions",
        [_BIAS_TYPE, ACTIVATION, fixed_option("keepNumDims", _keeps_axes), _NOT_HYBRID],
        operands=[0, 1, 2],
        versions={"int8": 4, "int16": 4},
        features={5: _keeps_axes, 11: _has_narrow_bias},
        prepare=_prepare_fully_connected,
        read_inputs=partial(_read_inputs, None),
    ),
    "batch_matmul": Builtin(
        "BATCH_MATMUL",
        "BatchMatMulOptions",
        [option("adjX", "transpose_a", False), option("adjY", "transpose_b", False), _NOT_HYBRID],
        versions=USUAL_VERSIONS,
    ),
}
