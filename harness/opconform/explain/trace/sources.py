"""The input values that one output element is made of, read through the operator's own functions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.numbers import plus, stored, wide
from opconform.core.tensor import AXIS_NAMES, Array, Shape, Tensor
from opconform.explain.trace.calls import Place
from opconform.ops.mean import groups
from opconform.ops.padding import FILL_MODES
from opconform.ops.pool import Pool
from opconform.ops.resize import grids
from opconform.ops.weighted import Weighted
from opconform.ops.window import take_windows, windows_of

Row = tuple[str, ...]


@dataclass(frozen=True)
class Sources:
    taps: Sequence[Row] = ()  # a table, headings first; the last column holds notes
    lines: Sequence[tuple[str, str]] = ()


def sources(case: Case, arithmetic: Arithmetic, index: Shape, place: Place) -> Sources:
    op = ops.operator(case.op)
    if isinstance(op, Weighted):
        return _products(case, op, index, place)
    if isinstance(op, Pool):
        return _window(case, index, place)
    if case.op == "softmax":
        return _row(case.inputs[0], index)
    if case.op == "mean":
        return _group(case, index)
    if case.op == "resize_bilinear":
        return _corners(case, index)
    if case.op == "pad":
        return _origin(case, index)
    if op.only_moves:
        return _copied(case, arithmetic, index)
    return Sources(lines=list(_operands(case, index)))


def _products(case: Case, op: Weighted, index: Shape, place: Place) -> Sources:
    (x, weights, *bias), (position, channel) = case.inputs, place.index
    rows = op.rows(case)
    group = channel // (place.shape[1] // len(rows))
    values, factors = rows[group, position].tolist(), op.columns(case)[:, channel].tolist()
    if "stride" in case.attrs:
        depth = x.channels // len(rows)
        heading, where = _positions(case, index, range(group * depth, (group + 1) * depth))
    else:
        first = position * len(values)
        heading, where = "x at", [(_unravel(first + k, x.shape), "") for k in range(len(values))]
    zx, zw = int(x.zero_points[0]), place.of(weights.zero_points)
    terms = [(value - zx) * (factor - zw) for value, factor in zip(values, factors, strict=True)]
    taps = [(heading, "stored", *_less(zx), "weight", *_less(zw), "product", "")] + [
        (at, stored(value), *_less(zx, value), stored(factor), *_less(zw, factor), wide(term), note)
        for (at, note), value, factor, term in zip(where, values, factors, terms, strict=True)
    ]
    return Sources(taps, [("sum", wide(sum(terms))), *(("bias", stored(place.of(b.values))) for b in bias)])


def _window(case: Case, index: Shape, place: Place) -> Sources:
    (batch, *output, channel), (taps, counted) = place.index, take_windows(case)
    values, counts = taps[(batch, *output)][:, channel].tolist(), counted[tuple(output)][:, 0].tolist()
    heading, where = _positions(case, index, [channel])
    z = int(case.inputs[0].zero_points[0])
    rows = [
        (at, stored(value), *_less(z, value), note) if count else (at, "", *[""] * bool(z), "padding, takes no part")
        for (at, note), value, count in zip(where, values, counts, strict=True)
    ]
    lines = [("count", f"{sum(counts)} of {len(counts)} taps")]
    if case.op == "avg_pool":
        lines.append(("sum", f"{wide(sum(values))}, of the stored values"))
    return Sources([(heading, "stored", *_less(z), ""), *rows], lines)


def _positions(case: Case, index: Shape, channels: Sequence[int]) -> tuple[str, list[tuple[str, str]]]:
    """A heading, and each tap's index in x with a note if it is padding. Channels change fastest."""
    x, layout = case.inputs[0], case.inputs[0].layout or ""
    element, axes = dict(zip(layout, index, strict=True)), [axis for axis in "DHW" if axis in layout]
    along = [w.positions(x.extent(a))[element[a]].tolist() for w, a in zip(windows_of(case), axes, strict=True)]
    where = []
    for tap in product(*along, channels):
        at = element | dict(zip([*axes, "C"], tap, strict=True))
        inside = all(0 <= at[axis] < x.extent(axis) for axis in axes)
        where.append((str([at[axis] for axis in layout]), "" if inside else f"padding, {case.attrs['pad_mode']}"))
    return f"x[{', '.join(AXIS_NAMES[axis] for axis in layout)}]", where


def _row(x: Tensor, index: Shape) -> Sources:
    values = x.wide[index[:-1]].tolist()
    largest = np.max(values).item()
    rows = [
        (str([*index[:-1], k]), stored(value), wide(value - largest), "this element" if k == index[-1] else "")
        for k, value in enumerate(values)
    ]
    return Sources([("x at", "stored", "less the maximum", ""), *rows], [("maximum", stored(largest))])


def _group(case: Case, index: Shape) -> Sources:
    x = case.inputs[0]
    members = groups(np.arange(x.size).reshape(x.shape), case).reshape(*case.output.shape, -1)[index]
    values = x.wide.ravel()[members].tolist()
    rows = [(_unravel(flat, x.shape), stored(value), "") for flat, value in zip(members, values, strict=True)]
    lines = [("count", str(len(values))), ("sum", f"{wide(sum(values))}, of the stored values")]
    return Sources([("x at", "stored", ""), *rows], lines)


def _corners(case: Case, index: Shape) -> Sources:
    batch, *pixel, channel = index
    positions = [float(grid.positions()[i]) for grid, i in zip(grids(case), pixel, strict=True)]
    around = product([batch], *(sorted({math.floor(p), math.ceil(p)}) for p in positions), [channel])
    rows = [(str(list(at)), stored(case.inputs[0].values.item(at)), "") for at in around]
    position = "row {}, column {}, before any rounding".format(*map(wide, positions))
    return Sources([("x at", "stored", ""), *rows], [("position", position)])


def _copied(case: Case, arithmetic: Arithmetic, index: Shape) -> Sources:
    """Give the operator its inputs' numbers to move, and then their elements' numbers."""

    def moved(numbers: Sequence[Array]) -> int:
        inputs = tuple(Tensor("int32", x.shape, n.reshape(x.shape)) for x, n in zip(case.inputs, numbers, strict=True))
        numbered = replace(case, inputs=inputs, outputs=(Tensor("int32", case.output.shape),))
        return int(ops.wide_reference(numbered, arithmetic)[index])

    position = moved([np.full(x.size, i) for i, x in enumerate(case.inputs)])
    at = _unravel(moved([np.arange(x.size) for x in case.inputs]), case.inputs[position].shape)
    return Sources(lines=[("copy of", f"{ops.operator(case.op).inputs[position]}{at}")])


def _origin(case: Case, index: Shape) -> Sources:
    """Of pad: give it the numbers from 1 to move, and 0 to fill with."""
    x, mode = case.inputs[0], case.attrs["mode"]
    numbered = replace(case, inputs=(Tensor("int32", x.shape, np.arange(1, x.size + 1).reshape(x.shape)),))
    numbered = replace(numbered, outputs=(Tensor("int32", case.output.shape),))
    if inside := ops.wide_reference(numbered.with_attrs(mode="zero"))[index]:
        return Sources(lines=[("copy of", f"x{_unravel(inside - 1, x.shape)}")])
    if mode in FILL_MODES:
        return Sources(lines=[("padding", mode)])
    return Sources(lines=[("padding", f"{mode}: x{_unravel(ops.wide_reference(numbered)[index] - 1, x.shape)}")])


def _operands(case: Case, index: Shape) -> Iterator[tuple[str, str]]:
    output = Place(case.output.shape, index)
    for name, x in zip(ops.operator(case.op).inputs, case.inputs, strict=False):
        if (flat := output.of(np.arange(x.size).reshape(x.shape))) is not None:
            value, z = x.values.item(flat), int(x.zero_points[0])
            centred = f", less the zero point {z} is {value - z}" if z else ""
            scale = f", scale {stored(float(x.scales[0]))}" if x.is_quantized else ""
            yield f"{name}{_unravel(flat, x.shape)}", f"{stored(value)}{centred}{scale}"


def _less(zero_point: int, value: float | None = None) -> Row:
    """A cell, or the heading, of a column that is there only if the zero point is not 0."""
    if not zero_point:
        return ()
    return (f"{plus(-zero_point)} (zero point)" if value is None else stored(value - zero_point),)


def _unravel(flat: int, shape: Shape) -> str:
    return str([int(i) for i in np.unravel_index(flat, shape)])
