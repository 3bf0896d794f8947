"""Generated inputs, in the range that the model's first layers show."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Shape
from opconform.formats.graph import Graph, GraphTensor, Node

_MASK = re.compile("mask", re.IGNORECASE)
_LENGTH = re.compile(r"length|_lens?\b", re.IGNORECASE)


class Range(NamedTuple):
    low: float
    high: float
    whole: bool = False  # it holds indices or codes


PIXELS = Range(0, 255)


def generated(graph: Graph, index: int, shape: Shape, seed: str, tokens: int = 1) -> Array:
    """Generate values for the input with this index, the same for the same seed. An input of lengths gets `tokens`."""
    x = graph.tensors[index]
    if _is_length(x):
        return np.full(shape, tokens, x.dtype)
    if _is_mask(x) and shape:
        return np.broadcast_to(np.arange(shape[-1]) < shape[-1] - shape[-1] // 4, shape).astype(x.dtype, order="C")
    if x.dtype == "bool" or x.scales.size or not (found := own_range(graph, index)):
        return noise(x, shape, seed)
    rng = RandomGenerator(f"model input {seed}")
    if np.dtype(x.dtype).kind == "f" and not found.whole:
        return np.asarray(found.low + (found.high - found.low) * rng.fractions(shape), x.dtype)
    least, most = _integer_bounds(x) if np.dtype(x.dtype).kind != "f" else (-(2**24), 2**24)
    low, high = (int(np.clip(end, least, most)) for end in found[:2])
    values = np.array(rng.integers(low, high, shape))
    values.flat[-1:] = high  # where an index that is cut short shows
    return values.astype(x.dtype)


def noise(x: GraphTensor, shape: Shape, seed: str) -> Array:
    """Generate values for a tensor of which only the type is known."""
    rng, kind = RandomGenerator(f"model input {seed}"), np.dtype(x.dtype).kind
    if kind == "f":
        return np.asarray(2 * rng.fractions(shape) - 1, x.dtype)
    low, high = (0, 1) if kind == "b" or _is_wide_integer(x) else _integer_bounds(x)
    return np.asarray(rng.integers(low, high, shape), x.dtype)


def has_unknown_range(graph: Graph, index: int) -> bool:
    """Whether an input holds plain integers, such as indices or lengths, whose range the model does not show."""
    x = graph.tensors[index]
    return _is_wide_integer(x) and not (_is_mask(x) or _is_length(x) or own_range(graph, index))


def own_range(graph: Graph, index: int) -> Range | None:
    """Find the real values that an input is meant to hold. Of several signs, indices count, and then the first."""
    found = list(_signs(graph, index))
    indices = [each for each in found if each.whole and each.low == 0]
    return min(indices, key=lambda each: each.high) if indices else next(iter(found), None)


def real_range(x: GraphTensor) -> Range:
    """Give the real values that a quantized tensor can hold."""
    zero, scale = x.zero_point, float(x.scales[0])
    low, high = _integer_bounds(x)
    return Range((low - zero) * scale, (high - zero) * scale)


def _signs(graph: Graph, index: int) -> Iterator[Range]:
    """Follow the input's values through the layers that only move or convert them, and look at what meets them."""
    carriers = {index}
    constants = {number: x.data for number, x in enumerate(graph.tensors) if x.data is not None}
    for node in graph.nodes:
        if node.behavior.folds and len(node.inputs) == 1 and node.inputs[0] in constants:
            constants |= dict.fromkeys(node.outputs, constants[node.inputs[0]])
        if carriers.isdisjoint(node.inputs):
            continue
        lookup = node.behavior.lookup
        if lookup and lookup.indices in carriers and not (table := graph.tensors[lookup.table]).is_open:
            yield from (Range(0, rows - 1, True) for rows in table.shape[lookup.axis :][:1] if rows)
        others = [constants[each] for each in node.inputs if each in constants]
        if node.behavior.operation and len(others) == 1 and others[0].size and others[0].dtype.kind in "iuf":
            yield from _shown_by(node, others[0].astype(np.float64), is_first=node.inputs[0] in carriers)
        if carriers.intersection(node.behavior.passes_on):
            quantized = [y for each in node.outputs if (y := graph.tensors[each]).scales.size and y.is_integer]
            yield from (real_range(y) for y in quantized if 0 < y.scales[0] < 2.0**64)
            carriers.update(() if quantized else node.outputs)


def _shown_by(node: Node, constant: Array, *, is_first: bool) -> Iterator[Range]:
    """Read a constant that the input is compared with, or normalized by."""
    if not np.isfinite(constant).all():
        return
    size = float(np.abs(constant).mean())
    match node.behavior.operation:
        case "==" if constant.size > 1 or size > 1:  # the codes of a one-hot encoding, or a sampling rate
            yield Range(constant.min(), constant.max(), True)
        case "+" | "-" if 64 <= size <= 192 and (constant.mean() > 0) == (node.behavior.operation == "-"):
            yield PIXELS
        case "*" | "/" as operation if size and (is_first or operation == "*"):
            reach = size if operation == "/" else 1 / size
            if 100 <= reach <= 2**16:
                yield PIXELS if reach <= 256 else Range(-reach, reach)


def _is_mask(x: GraphTensor) -> bool:
    """A mask of tokens is 1, and then 0 for the padding."""
    return bool(_MASK.search(x.name)) and len(x.shape) == 2 and not x.scales.size


def _is_length(x: GraphTensor) -> bool:
    return bool(_LENGTH.search(x.name)) and len(x.shape) < 2 and _is_wide_integer(x)


def _is_wide_integer(x: GraphTensor) -> bool:
    """Narrower plain integers are pixels or sound."""
    return x.is_integer and np.dtype(x.dtype).itemsize > 2 and not x.scales.size


def _integer_bounds(x: GraphTensor) -> tuple[int, int]:
    bounds = np.iinfo(x.dtype)
    return max(bounds.min, -(2**31)), min(bounds.max, 2**31 - 1)
