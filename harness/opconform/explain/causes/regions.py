"""Where in an output the errors may lie. A region is a mask, or None where the operator has no such place."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.arithmetic.tails import Leftover
from opconform.core.tensor import Array, Tensor
from opconform.judge.expected import Expected

Region = Callable[[Expected], Array | None]

_VECTOR_WIDTHS = (2, 4, 8, 16, 32, 64)


def _index(y: Tensor, axis: int) -> Array:
    """Give each element's index along the axis, ready to broadcast."""
    return np.arange(y.shape[axis]).reshape(
        [-1 if other == axis % len(y.shape) else 1 for other in range(len(y.shape))]
    )


def _in_padding(expected: Expected) -> Array | None:
    return None if expected.position else ops.operator(expected.case.op).touches_padding(expected.case)


def _at_edges(edges: tuple[tuple[str, int], ...], expected: Expected) -> Array | None:
    y = expected.tensor
    if not y.layout:
        return None
    mask = np.zeros((), bool)
    for name, position in edges:
        if name in y.layout:
            mask = mask | (_index(y, y.layout.index(name)) == position % y.extent(name))
    return mask


def _last_elements(width: int, expected: Expected) -> Array:
    return Leftover(width, expected.wide.size).mask(expected.wide.shape)


def _channel_index(y: Tensor) -> Array:
    return _index(y, y.layout.index("C") if y.layout else -1) if y.shape else np.zeros((), int)


def _last_channels(width: int, expected: Expected) -> Array:
    channel = _channel_index(expected.tensor)
    return channel >= channel.size - channel.size % width


def _channel(position: int, expected: Expected) -> Array:
    channel = _channel_index(expected.tensor)
    return np.asarray(channel == position % channel.size)


def _element(position: int, expected: Expected) -> Array:
    return np.asarray(np.arange(expected.wide.size) == position % expected.wide.size).reshape(expected.wide.shape)


def _later_batches(expected: Expected) -> Array | None:
    y = expected.tensor
    return _index(y, 0) > 0 if len(y.shape) > 1 else None


def _saturated(expected: Expected) -> Array | None:
    op = ops.operator(expected.case.op)
    if expected.tensor.is_float and op.activation(expected.case) == "none":
        return None
    low, high = op.output_range(expected.case, USUAL, expected.position)
    return np.asarray((expected.wide <= low) | (expected.wide >= high))


REGIONS: Mapping[str, Region] = {
    "at the border, where padding takes part": _in_padding,
    "at the border, in the last column": partial(_at_edges, (("W", -1),)),
    "at the border, in the last row": partial(_at_edges, (("H", -1),)),
    "at the border, in the first column": partial(_at_edges, (("W", 0),)),
    "at the border, in the first row": partial(_at_edges, (("H", 0),)),
    "at the border": partial(_at_edges, tuple((name, end) for name in "DHW" for end in (0, -1))),
    "in batches after the first": _later_batches,
    "at saturation": _saturated,
    "in the last element": partial(_element, -1),
    "in the first element": partial(_element, 0),
    "in the last channel": partial(_channel, -1),
    "in the first channel": partial(_channel, 0),
    **{f"in the tail: the last n mod {width} elements": partial(_last_elements, width) for width in _VECTOR_WIDTHS},
    **{f"in the tail: the last n mod {width} channels": partial(_last_channels, width) for width in _VECTOR_WIDTHS},
}


def _last_rows(width: int, expected: Expected) -> Array | None:
    shape = expected.wide.shape
    if not shape or expected.tensor.layout:
        return None
    rows = np.arange(math.prod(shape[:-1])).reshape(*shape[:-1], 1)
    return np.asarray(rows >= rows.size - rows.size % width)


def _later_rows(expected: Expected) -> Array | None:
    y = expected.tensor
    if y.layout:
        return _index(y, y.layout.index("H")) > 0 if "H" in y.layout else None
    return np.arange(y.size).reshape(y.shape) >= y.shape[-1] if y.shape else None


def _channels_from(first: int, expected: Expected) -> Array:
    return _channel_index(expected.tensor) >= first


def _elements_from(first: int, expected: Expected) -> Array:
    return np.asarray(np.arange(expected.wide.size) >= first).reshape(expected.wide.shape)


def _odd_channels(expected: Expected) -> Array:
    return np.asarray(_channel_index(expected.tensor) % 2 == 1)


def _body(width: int, expected: Expected) -> Array:
    return ~_last_elements(width, expected)


# These only describe errors. A fault is not tried in each of them, as it is in the regions above.
FURTHER_PLACES: Mapping[str, Region] = {
    "in rows after the first": _later_rows,
    "in channels after the first": partial(_channels_from, 1),
    "in channels of an odd index": _odd_channels,
    **{f"in the tail: the last n mod {width} rows": partial(_last_rows, width) for width in (2, 4, 8, 16)},
    **{f"in whole blocks of {width} elements": partial(_body, width) for width in (4, 8, 16, 32)},
    **{f"from channel {2**bits} on": partial(_channels_from, 2**bits) for bits in (2, 3, 4, 5, 6, 7, 8, 16)},
    **{f"from element {2**bits} on": partial(_elements_from, 2**bits) for bits in (7, 8, 15, 16)},
}


def _of_result(test: Callable[[Array, int], Array], expected: Expected) -> Array | None:
    y = expected.tensor
    return None if y.type.kind == "bool" else test(expected.wide, y.quantization.shared_zero_point)


def operands_of(expected: Expected) -> list[Array]:
    """Give the real inputs of each output element, if it reads one of each."""
    case = expected.case
    if not (op := ops.operator(case.op)).is_elementwise or any(x.type.kind == "bool" for x in case.inputs):
        return []
    return [np.broadcast_to(x.real, expected.wide.shape) for x in op.aligned(case).inputs]


def _of_operand(position: int, count: int, test: Callable[[Array, int], Array], expected: Expected) -> Array | None:
    operands = operands_of(expected)
    return test(operands[position], 0) if len(operands) == count else None


def _between_operands(test: Callable[[Array, Array], Array], expected: Expected) -> Array | None:
    operands = operands_of(expected)
    return test(*operands) if len(operands) == 2 else None


_SIGNS = {"negative": np.less, "positive": np.greater, "0": np.equal, "not positive": np.less_equal}
_OPERANDS = {"the input": (0, 1), "the first operand": (0, 2), "the second operand": (1, 2)}
BY_VALUE: Mapping[str, Region] = {
    **{
        f"where {name} is {sign}": partial(_of_operand, *which, test)
        for name, which in _OPERANDS.items()
        for sign, test in _SIGNS.items()
    },
    "where the operands differ in sign": partial(_between_operands, lambda a, b: (a < 0) != (b < 0)),
    "where the operands are equal": partial(_between_operands, np.equal),
    "where both operands are negative": partial(_between_operands, lambda a, b: (a < 0) & (b < 0)),
    # Not "positive": that is often every result but 0, which most faults leave alone.
    **{f"where the right value is {s}": partial(_of_result, _SIGNS[s]) for s in ("negative", "0", "not positive")},
}
_ALL = {**REGIONS, **FURTHER_PLACES, **BY_VALUE}


def regions_holding(wrong: Array, expected: Expected, names: Iterable[str]) -> dict[str, float]:
    """Find the regions that are not empty and hold every wrong element, each with its share of the output."""
    shares = {}
    for name in names:
        if (mask := _ALL[name](expected)) is not None and not (wrong & ~mask).any() and mask.any():
            shares[name] = float(np.mean(mask))
    return shares
