"""The version that the converter gives an operator: the first whose kernels had the node's types and options.

A delegate takes only the versions that it knows, and may ignore an option that came with a later one.
For int16 the converter's exporter and its post-training quantizer disagree, and the higher version stands.
But the exporter gives all int16 weighted layers the version of quantized_bias_type, which only a node with it needs.
"""

from collections.abc import Callable, Mapping

import numpy as np

from opconform.formats.tflite.operators import Node

_USUAL = {"int8": 2, "int16": 3}
_BY_INPUT_TYPE: Mapping[str, Mapping[str, int]] = {
    **dict.fromkeys(("MAX_POOL_2D", "AVERAGE_POOL_2D", "PAD", "PADV2", "MIRROR_PAD", "CONCATENATION"), _USUAL),
    **dict.fromkeys(("ADD", "MEAN", "SOFTMAX", "LOGISTIC", "TANH", "RELU6", "DEQUANTIZE"), _USUAL),
    "MUL": {"int8": 2, "int16": 4},
    "SUB": {"int8": 2, "int16": 5},
    "TRANSPOSE": {"int8": 2, "int16": 5},
    "RESIZE_BILINEAR": {"int8": 2, "int16": 4},
    "RESIZE_NEAREST_NEIGHBOR": {"int8": 2, "int16": 4},
    "CONV_2D": {"int8": 3, "int16": 3},
    "DEPTHWISE_CONV_2D": {"int8": 3, "int16": 3},
    "FULLY_CONNECTED": {"int8": 4, "int16": 4},
    "STRIDED_SLICE": {"int8": 2, "int16": 2},
    "RELU": {"int8": 2, "uint8": 2, "int16": 3},
    "LEAKY_RELU": {"int16": 2},
}


def version_of(node: Node) -> int:
    by_type = _BY_INPUT_TYPE.get(node.operator, {}).get(node.x.dtype, 1)
    return max([by_type, *(version for version, needed in _FEATURES.get(node.operator, {}).items() if needed(node))])


def _option(*names: str) -> Callable[[Node], bool]:
    return lambda node: any(node.options.get(name) for name in names)


def _rank_above(rank: int) -> Callable[[Node], bool]:
    return lambda node: len(node.x.shape) > rank


def _is_dilated(node: Node) -> bool:
    return (node.options.get("dilationHFactor", 1), node.options.get("dilationWFactor", 1)) != (1, 1)


def _is_grouped(node: Node) -> bool:
    return any(weights.shape[-1] != node.x.shape[-1] for weights in node.inputs[1:2] if weights)


def _is_plain_int16(node: Node) -> bool:
    return node.x.dtype == "int16" and not node.x.is_quantized


def _broadcasts_above_four_axes(node: Node) -> bool:
    shapes = {x.shape for x in node.inputs if x}
    return len(shapes) > 1 and max(map(len, shapes)) > 4


def _scales_up(node: Node) -> bool:
    """Whether a product's multiplier is 1 or more, in float32 as the converter has it."""
    scales = [np.float32(x.scales[0]) for x in (*node.inputs, node.output) if x and x.is_quantized]
    with np.errstate(all="ignore"):
        return len(scales) == 3 and bool(scales[0] * scales[1] / scales[2] >= 1)


_FEATURES: Mapping[str, Mapping[int, Callable[[Node], bool]]] = {
    "ADD": {5: _is_plain_int16},
    "SUB": {3: _broadcasts_above_four_axes},
    "MUL": {3: _scales_up, 7: _is_plain_int16},
    "CONV_2D": {6: _is_grouped, 8: _option("quantizedBiasType")},
    "DEPTHWISE_CONV_2D": {2: _is_dilated},
    "FULLY_CONNECTED": {5: _option("keepNumDims"), 11: _option("quantizedBiasType")},
    "QUANTIZE": {2: lambda node: node.output.dtype == "int16"},
    "PAD": {4: _rank_above(4)},
    "PADV2": {4: _rank_above(4)},
    "TRANSPOSE": {4: _rank_above(4), 6: _rank_above(5), 8: _rank_above(6)},
    "STRIDED_SLICE": {4: _rank_above(4)},
    "RESIZE_BILINEAR": {3: _option("halfPixelCenters")},
    "RESIZE_NEAREST_NEIGHBOR": {3: _option("halfPixelCenters", "alignCorners")},
}
