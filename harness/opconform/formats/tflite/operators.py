"""Which TFLite operator, with which options and tensors, a case is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor, rearrange
from opconform.ops.axes import from_first
from opconform.ops.conv import depthwise_filter
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.window import same_padding, windows_of

ACTIVATIONS = {"none": 0, "relu": 1, "relu_n1_to_1": 2, "relu6": 3}
PADDINGS = {"same": 0, "valid": 1}
MIRROR_MODES = {"reflect": 0, "symmetric": 1}
BIAS_CODES = {"int32": 2, "int64": 4}  # of the schema's TensorType
_NO_CONVERSION = {  # in any of TFLite's runtimes
    *((source, "int32") for source in ("float32", "uint8", "int32")),
    *((source, "uint8") for source in ("int16", "int32")),
    ("int32", "float32"),
}


@dataclass(frozen=True)
class Node:
    """Names are those of TFLite's schema. An optional input that is left out is None."""

    operator: str
    inputs: tuple[Tensor | None, ...]
    output: Tensor
    options_table: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def x(self) -> Tensor:
        assert self.inputs[0] is not None
        return self.inputs[0]


def node_of(case: Case) -> Node:
    if case.op not in _NODES:
        raise NotImplementedError(f"opconform does not write {case.op} as TFLite")
    return _NODES[case.op](case)


def _elementwise(case: Case) -> Node:
    options: dict[str, Any] = _activation(case)
    if case.op != "mul":
        options["potScaleInt16"] = False  # as post-training quantization sets it; true picks a legacy kernel
    return Node(case.op.upper(), case.inputs, case.output, f"{case.op.title()}Options", options)


def _pad(case: Case) -> Node:
    x, mode = case.inputs[0], case.attrs["mode"]
    inputs = (x, _constant(np.array(case.attrs["pads"], np.int32)))
    if mode == "zero":
        return Node("PAD", inputs, case.output, "PadOptions")
    if mode in FILL_MODES:
        value = np.array(fill_value(x, mode, case.attrs["value"]), x.dtype)
        return Node("PADV2", (*inputs, replace(x, shape=(), data=value, constant=True)), case.output, "PadV2Options")
    _require(mode in MIRROR_MODES, f"{mode} padding")
    return Node("MIRROR_PAD", inputs, case.output, "MirrorPadOptions", {"mode": MIRROR_MODES[mode]})


def _pool(case: Case) -> Node:
    options = _window_options(case, "clipped")
    _require(case.attrs["dilation"] == (1, 1), "dilated pooling")
    options["filterHeight"], options["filterWidth"] = case.attrs["kernel"]
    name = {"max_pool": "MAX_POOL_2D", "avg_pool": "AVERAGE_POOL_2D", "l2_pool": "L2_POOL_2D"}[case.op]
    x, y = case.inputs[0], case.output
    if not x.is_float and not x.is_quantized and case.attrs["activation"] != "none":
        x, y = replace(x, scale=1.0), replace(y, scale=1.0)  # kernels divide the activation's ends by the scale
    return Node(name, (x,), y, "Pool2DOptions", options)


def _conv(case: Case) -> Node:
    weights = case.inputs[1]
    inputs = _weighted_inputs(case, rearrange(weights.values, weights.layout, "OHWI"), "OHWI")
    return Node("CONV_2D", inputs, case.output, "Conv2DOptions", _conv_options(case) | _bias_type(case))


def _depthwise_conv(case: Case) -> Node:
    _require(not _bias_type(case), "int16 depthwise_conv with an int32 bias")
    weights = depthwise_filter(case)
    inputs = _weighted_inputs(case, weights.values("1HWO"), "1HWO")
    options = _conv_options(case) | {"depthMultiplier": weights.multiplier}
    return Node("DEPTHWISE_CONV_2D", inputs, case.output, "DepthwiseConv2DOptions", options)


def _fully_connected(case: Case) -> Node:
    x, weights, bias = (*_weighted_inputs(case, case.inputs[1].values, None), None)[:3]
    options = _activation(case) | {"keepNumDims": len(case.output.shape) != 2} | _bias_type(case)
    return Node("FULLY_CONNECTED", (x, weights, bias), case.output, "FullyConnectedOptions", options)


def _reshape(case: Case) -> Node:
    shape = _constant(np.array(case.output.shape, np.int32))
    return Node("RESHAPE", (*case.inputs, shape), case.output, "ReshapeOptions", {"newShape": case.output.shape})


def _mean(case: Case) -> Node:
    inputs = (*case.inputs, _constant(np.array(case.attrs["axes"], np.int32)))
    return Node("MEAN", inputs, case.output, "ReducerOptions", {"keepDims": case.attrs["keep_dims"]})


def _transpose(case: Case) -> Node:
    inputs = (*case.inputs, _constant(np.array(case.attrs["perm"], np.int32)))
    return Node("TRANSPOSE", inputs, case.output, "TransposeOptions")


def _strided_slice(case: Case) -> Node:
    """TFLite wraps and clamps bounds as Python does."""
    options = {"shrinkAxisMask": sum({1 << axis for axis in from_first(case.attrs["shrink_axes"], case)})}
    bounds = (_constant(np.array(case.attrs[name], np.int32)) for name in ("begin", "end", "strides"))
    return Node("STRIDED_SLICE", (*case.inputs, *bounds), case.output, "StridedSliceOptions", options)


def _resize(operator: str, options_table: str) -> Callable[[Case], Node]:
    def node(case: Case) -> Node:
        inputs = (*case.inputs, _constant(np.array(case.attrs["output_size"], np.int32)))
        options = {"alignCorners": case.attrs["align_corners"], "halfPixelCenters": case.attrs["half_pixel_centers"]}
        return Node(operator, inputs, case.output, options_table, options)

    return node


def _plain(operator: str, options_table: str = "") -> Callable[[Case], Node]:
    """For operators whose options, if any, are the case's attributes."""
    return lambda case: Node(operator, case.inputs, case.output, options_table, case.attrs)


def _conversion(case: Case) -> Node:
    types = case.inputs[0].dtype, case.output.dtype
    _require(types not in _NO_CONVERSION, f"{case.op} from {types[0]} to {types[1]}")
    return Node(case.op.upper(), case.inputs, case.output, f"{case.op.title()}Options")


def _conv_options(case: Case) -> dict[str, Any]:
    options = _window_options(case, "zero")
    options["dilationHFactor"], options["dilationWFactor"] = case.attrs["dilation"]
    return options


def _window_options(case: Case, pad_mode: str) -> dict[str, Any]:
    """Padding that is stated in another way, or a mode or rounding that changes nothing, still is the operator."""
    x = case.inputs[0]
    _require(len(x.shape) == 4, f"{len(x.shape) - 2}-D {case.op}")
    _require(x.layout == "NHWC", "channels-first layout")
    axes = list(zip(windows_of(case), x.spatial, strict=True))
    _require(all(w.output_size(n) == replace(w, rounding="floor").output_size(n) for w, n in axes), "ceil rounding")
    padded = any(w.padding != (0, 0) for w, _ in axes)
    _require(not padded or all(w.padding == same_padding(n, w.span, w.stride) for w, n in axes), "explicit padding")
    _require(not padded or case.attrs["pad_mode"] == pad_mode, f"{case.attrs['pad_mode']} padding in {case.op}")
    padding = "same" if padded or case.attrs["padding"] == "same" else "valid"
    stride_h, stride_w = case.attrs["stride"]
    return {"padding": PADDINGS[padding], "strideH": stride_h, "strideW": stride_w, **_activation(case)}


def _weighted_inputs(case: Case, values: Array, layout: str | None) -> tuple[Tensor | None, ...]:
    x, weights, *rest = case.inputs
    _require(not weights.zero_points.any(), "zero point for weights")
    weights = replace(weights, shape=values.shape, data=values, layout=layout, zero_point=0, constant=True)
    if not rest:
        return replace(x, constant=False), weights
    bias = replace(rest[0], constant=True)
    if x.is_quantized:
        scales = tuple((x.scales * weights.scales).astype(np.float32).tolist())
        bias = replace(bias, scale=scales if len(scales) > 1 else scales[0], zero_point=0)
    return replace(x, constant=False), weights, bias


def _bias_type(case: Case) -> dict[str, Any]:
    """Unless told otherwise, TensorFlow's interpreter reads the bias of int16 as int64, whatever the tensor's type."""
    narrow = (case.output.dtype, case.inputs[-1].dtype) == ("int16", "int32")
    return {"quantizedBiasType": BIAS_CODES["int32"]} if narrow else {}


def _activation(case: Case) -> dict[str, Any]:
    return {"fusedActivationFunction": ACTIVATIONS[case.attrs["activation"]]}


def _constant(values: Array) -> Tensor:
    return Tensor(values.dtype.name, values.shape, values, constant=True)


def _require(possible: bool, feature: str) -> None:
    if not possible:
        raise NotImplementedError(f"TFLite has no {feature}")


_NODES: Mapping[str, Callable[[Case], Node]] = {
    "mul": _elementwise,
    "add": _elementwise,
    "sub": _elementwise,
    "pad": _pad,
    "max_pool": _pool,
    "avg_pool": _pool,
    "l2_pool": _pool,
    "conv": _conv,
    "depthwise_conv": _depthwise_conv,
    "fully_connected": _fully_connected,
    "quantize": _conversion,
    "dequantize": _conversion,
    "reshape": _reshape,
    "leaky_relu": _plain("LEAKY_RELU", "LeakyReluOptions"),
    "softmax": _plain("SOFTMAX", "SoftmaxOptions"),
    "relu": _plain("RELU"),
    "relu6": _plain("RELU6"),
    "logistic": _plain("LOGISTIC"),
    "tanh": _plain("TANH"),
    "hard_swish": _plain("HARD_SWISH", "HardSwishOptions"),
    "mean": _mean,
    "concatenation": _plain("CONCATENATION", "ConcatenationOptions"),
    "transpose": _transpose,
    "strided_slice": _strided_slice,
    "resize_nearest": _resize("RESIZE_NEAREST_NEIGHBOR", "ResizeNearestNeighborOptions"),
    "resize_bilinear": _resize("RESIZE_BILINEAR", "ResizeBilinearOptions"),
}
