"""A dynamic-range fully_connected whose weights have a scale for each block of neighbours in a row."""

from dataclasses import replace

import numpy as np

from opconform.arithmetic.floats import ordered_sum, sum_bound
from opconform.core.case import Case
from opconform.core.quantization import Quantization
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops.weighted import dynamic


def check(case: Case) -> None:
    weights = case.inputs[1]
    if not dynamic.is_dynamic(case):
        message = "only a float input meets weights in blocks; give one scale, or one for each output channel"
        raise InvalidCase(message, "inputs", 1, "block_size")
    if weights.quantized_axis != 1 or weights.shape[1] % (weights.block_size or 1):
        message = f"blocks divide the rows; give quantized_axis 1, and a block_size that divides {weights.shape[1]}"
        raise InvalidCase(message, "inputs", 1, "block_size")


def in_blocks(weights: Tensor, block_size: int) -> Tensor:
    """Give a matrix's weights a scale to be drawn for each block."""
    blocks = Quantization(1.0, 0, 1, block_size)
    return weights.with_quantization(
        blocks._replace(scale=(1.0,) * int(np.prod(blocks.parameter_shape(weights.shape))))
    )


def with_float16_scales(weights: Tensor) -> Tensor:
    """Round the scales to normal float16 values, as a .tflite file stores those of blocks."""
    return replace(weights, scale=tuple(weights.scales.clip(2.0**-14, 2.0**15).astype(np.float16).tolist()))


def scales_of(weights: Tensor) -> Floats:
    """`[block, 1, output channel]`."""
    shape = weights.quantization.parameter_shape(weights.shape)
    return np.resize(weights.scales, shape).T[:, None]


def sums(whole: Array, weights: Tensor, scales: Floats) -> Floats:
    """`[row, output channel]`: each block's exact sum of products, times its scale, added in order."""
    return ordered_sum(_by_block(whole, weights) @ _by_block(weights.wide, weights).swapaxes(1, 2) * scales, axis=0)


def bound(x: Array, weights: Tensor, bias: Array, moved: Floats) -> tuple[Floats, Floats]:
    """A bound for quantizers that move no input by more than `moved`, and how far apart their results may be.

    A kernel may multiply the stored inputs, and take the zero point's share off in floats. It may do the same with 8
    that it has added to each weight.
    """
    rows, columns, scales = _by_block(x, weights), _by_block(weights.wide, weights).swapaxes(1, 2), scales_of(weights)
    shift = moved * np.abs(columns).sum(axis=1, keepdims=True)
    of_zero_point = 128 * moved * np.abs(columns.sum(axis=1, keepdims=True))
    of_offset = 8 * (np.abs(rows.sum(axis=2, keepdims=True)) + moved * rows.shape[2])
    magnitude = (scales * (np.abs(rows @ columns) + shift + 2 * (of_zero_point + of_offset))).sum(axis=0)
    apart = (scales * (2 * shift + 2.0**-7 * np.abs(rows @ columns))).sum(axis=0)  # scales may be cut to bfloat16
    return sum_bound(len(scales) + dynamic.ROUNDINGS, magnitude + np.abs(bias)), apart


def _by_block(values: Array, weights: Tensor) -> Floats:
    """From rows as long as the weights' to `[block, row, value]`."""
    length = weights.block_size or 1
    return values.astype(np.float64).reshape(-1, weights.shape[1] // length, length).swapaxes(0, 1)
