"""Convolutions and matrix products."""

from dataclasses import replace

import numpy as np

from opconform.core.quantization import UNQUANTIZED
from opconform.core.tensor import Tensor, for_rank
from opconform.formats.graph import LeftOut, View
from opconform.formats.onnx.nodes import Form, NodeReader, rearranged
from opconform.formats.onnx.operators.transformer import INT8_ACCURACY
from opconform.formats.onnx.readers.window import feature_map, geometry


def _weights(x: Tensor, weights: Tensor, channel_axis: int) -> Tensor:
    """Our weights are quantized by output channel, which needs no axis."""
    if weights.is_quantized != x.is_quantized:
        raise LeftOut("only one of its input and its weights is quantized")
    if weights.block_size or weights.quantized_axis not in (None, channel_axis):
        raise LeftOut("its weights are quantized otherwise than by output channel")
    return replace(weights, quantized_axis=None)


def _bias(node: NodeReader, x: Tensor, weights: Tensor) -> list[Tensor]:
    """An integer kernel takes a bias's scale to be the product of the two others."""
    if (bias := node.optional(2)) is None:
        return []
    if bias.is_quantized and (
        bias.zero_points.any() or not np.allclose(bias.scales, x.scales * weights.scales, 1e-6, 0)
    ):
        raise LeftOut("its bias has another scale than the product of its input's and its weights'")
    return [bias.with_quantization(UNQUANTIZED)]


def _conv(node: NodeReader) -> Form:
    node.ignore("kernel_shape")
    x, groups = feature_map(node), node.attribute("group", 1)
    weights, rank = _weights(x, node.tensor(1), 0), len(x.shape)
    if groups * weights.shape[1] != x.channels:
        raise LeftOut(f"its filter of {list(weights.shape)} does not fit {x.channels} channels in {groups} groups")
    op, layout = ("depthwise_conv", "CMHW") if 1 < groups == x.channels and rank < 5 else ("conv", "OIHW")
    if op == "depthwise_conv":
        weights = rearranged(weights, weights.values.reshape(groups, -1, *weights.shape[2:]))
    inputs = x, replace(weights, layout=for_rank(layout, rank)), *_bias(node, x, weights)
    return Form(op, inputs, geometry(node), takes_scales=True)


def _conv_transpose(node: NodeReader) -> Form:
    node.ignore("kernel_shape")
    node.require("group", 1)
    node.require("auto_pad", "NOTSET", "", "VALID")
    x = feature_map(node)
    inputs = x, replace(node.tensor(1), layout=for_rank("IOHW", len(x.shape))), node.optional(2)
    return Form("transpose_conv", inputs, {**geometry(node), "output_padding": node.attribute("output_padding", 0)})


def _dense(node: NodeReader, x: Tensor, b: Tensor, *, is_transposed: bool) -> Form:
    weights = _weights(x, b, 0 if is_transposed else 1)
    weights = weights if is_transposed else rearranged(weights, weights.values.T)
    if x.shape[-1] != weights.shape[1]:
        raise LeftOut(f"its input has {x.shape[-1]} columns, and its weights {weights.shape[1]} rows")
    return Form("fully_connected", [x, weights, *_bias(node, x, weights)], takes_scales=True)


def _gemm(node: NodeReader) -> Form:
    a, b, c = node.x, node.tensor(1), node.optional(2)
    flags = {"transpose_a": bool(node.attribute("transA", 0)), "transpose_b": bool(node.attribute("transB", 0))}
    factors = {name: node.attribute(name, 1.0) for name in ("alpha", "beta")}
    has_weights = (
        b.constant
        and len(b.shape) == 2
        and (c is None or (c.constant and c.shape == (b.shape[not flags["transpose_b"]],)))
    )
    if has_weights and not flags["transpose_a"] and set(factors.values()) == {1}:
        return _dense(node, a, b, is_transposed=flags["transpose_b"])
    return Form("scaled_matmul", [a, b, c], flags | factors)


def _matmul(node: NodeReader) -> Form:
    a, b = node.tensors()
    if b.is_quantized and b.constant and len(b.shape) == 2:  # only weights have a scale for each column
        return _dense(node, a, b, is_transposed=False)
    if len(a.shape) > 1 and len(b.shape) > 1:
        return Form("batch_matmul", [a, b], takes_scales=True)
    # A vector is a matrix of one row or one column, and the output lacks that axis.
    left, right = rearranged(a, np.atleast_2d(a.values)), rearranged(b, b.values[:, None]) if len(b.shape) == 1 else b
    shape = (*np.broadcast_shapes(a.shape[:-2], b.shape[:-2]), *a.shape[-2:-1], *b.shape[1:][-1:])
    return Form("batch_matmul", [left, right], views=[View(0, None, shape)], takes_scales=True)


def _matmul_integer(node: NodeReader) -> Form:
    zeros = (rearranged(x, x.values.reshape(())) if x and x.size == 1 else x for x in map(node.optional, (2, 3)))
    return Form("matmul_integer", [node.x, node.tensor(1), *zeros])


def _unpacked(x: Tensor, rows: int, length: int, bits: int) -> Tensor:
    """Give each value of a few bits a byte of its own. Each row starts at a whole byte."""
    each = np.unpackbits(x.values.reshape(rows, -1), axis=1, bitorder="little")[:, : length * bits].reshape(
        rows, length, bits
    )
    return rearranged(x, np.packbits(each, axis=2, bitorder="little")[..., 0])


def _matmul_nbits(node: NodeReader) -> Form:
    columns, terms, bits, size = (
        node.attribute("N"),
        node.attribute("K"),
        node.attribute("bits", 4),
        node.attribute("block_size"),
    )
    if node.has(4) or (node.has(3) and node.tensor(3).is_float):
        raise LeftOut("opconform's matmul_nbits has no g_idx, and no zero points that are floats")
    scales = rearranged(node.tensor(2), node.tensor(2).values.reshape(columns, -1))
    zeros = _unpacked(node.tensor(3), columns, scales.shape[1], bits) if node.has(3) else None
    inputs = node.x, _unpacked(node.tensor(1), columns, terms, bits), scales, zeros, node.optional(5)
    attributes = {"bits": bits, "block_size": size, "int8_input": node.attribute("accuracy_level", 0) == INT8_ACCURACY}
    return Form("matmul_nbits", inputs, attributes)


ONNX_READERS = {
    "Conv": _conv,
    "ConvTranspose": _conv_transpose,
    "Gemm": _gemm,
    "MatMul": _matmul,
    "MatMulInteger": _matmul_integer,
    "MatMulNBits": _matmul_nbits,
}
