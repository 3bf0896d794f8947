"""What a condition may say of a case's values, as stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.explain.conditions.facts import Found, Source, Subject, declared_sources, flag, telling_inputs
from opconform.ops.attributes import Axes, Axis
from opconform.registry import table


@table
def value_sources(op: str) -> Sequence[Source]:
    return (_of_values, _of_results, *declared_sources(op, reads_values=True))


def _of_values(case: Case) -> Found:
    holds: dict[str, list[bool]] = {}
    largest: list[float] = []
    for name, x in telling_inputs(case):
        for what, is_there in _kinds_of_values(x):
            holds.setdefault(what, []).append(is_there)
            yield flag(f"{name} holds {what}", ""), is_there
        measures = [*_measures(x.wide), *_of_rows(x.wide, _row_axes(case, x))]
        yield from ((Subject(f"{what} {name}", cost, 0, is_a_value=True), value) for what, cost, value in measures)
        largest += (value for what, _, value in measures if what == "the largest magnitude in")
    for what, found in holds.items() if len(case.inputs) > 1 else ():
        yield flag(f"an input holds {what}", "", 1.5), any(found)
    if len(case.inputs) > 1:
        yield Subject("the largest magnitude in an input", 1.5, 0, is_a_value=True), max(largest, default=0)
    if len(case.inputs) == 2 and case.inputs[0].shape == case.inputs[1].shape == case.output.shape:
        a, b = (x.wide for x in case.inputs)
        yield flag("two operands are equal", "no two operands are equal", 3), bool((a == b).any())
        yield flag("two operands are the same infinity", "", 2), bool(((a == b) & np.isinf(a)).any())
        yield (
            flag("two operands differ in sign", "no two operands differ in sign", 3),
            bool(((a < 0) != (b < 0)).any()),
        )


def _measures(values: Array) -> Iterator[tuple[str, float, float]]:
    """Measure an input's values, each way with its cost. An infinity lies past any threshold, but has no spread."""
    if (numbers := values[~np.isnan(values)]).size:
        least, greatest = numbers.min().item(), numbers.max().item()
        yield "the greatest value of", 1, greatest
        yield "the least value of", 1, least
        yield "the largest magnitude in", 1, max(abs(greatest), abs(least))
    if (finite := values[np.isfinite(values)].astype(np.float64)).size:
        magnitudes, spread = np.abs(finite), float(np.ptp(finite))
        yield "the least magnitude but 0 in", 3, float(magnitudes[finite != 0].min(initial=np.inf))
        yield "the spread of", 2.5, spread
        yield "the spread over the largest magnitude of", 2.5, spread / (float(magnitudes.max()) or 1)


def _row_axes(case: Case, x: Tensor) -> tuple[int, ...]:
    """Find the axes that an operator works along: those that it names for its main input, or else the last."""
    op, rank = ops.operator(case.op), len(x.shape)
    if not op.mixes_values or x.layout or not rank:
        return ()
    named = [value for name, value in case.attrs.items() if isinstance(op.attributes[name], Axis | Axes)]
    axes = np.ravel(named[0]) if named and named[0] is not None and x is op.main_input(case) else [-1]
    return tuple({int(axis) % rank for axis in axes})


def _of_rows(values: Array, axes: tuple[int, ...]) -> Iterator[tuple[str, float, float]]:
    if axes:
        yield "the least maximum of a row of", 1.5, np.fmin.reduce(values.max(axis=axes), axis=None).item()
        yield "the greatest minimum of a row of", 1.5, np.fmax.reduce(values.min(axis=axes), axis=None).item()


def _of_results(case: Case) -> Found:
    y, right = case.output, ops.wide_references(case)[0]
    if y.type.kind != "bool":
        zero = y.quantization.shared_zero_point
        kinds = {"0": right == zero, "0 or less": right <= zero}
        kinds |= {"NaN": np.isnan(right), "infinite": np.isinf(right)} if y.is_float else {}
        yield from ((flag(f"a right value is {what}", "", 2.5), bool(mask.any())) for what, mask in kinds.items())


def _kinds_of_values(x: Tensor) -> Iterator[tuple[str, bool]]:
    values = x.wide
    kinds = {"0": values == 0, "a negative value": values < 0}
    if x.is_float:
        kinds |= {
            "NaN": np.isnan(values),
            "an infinity": np.isinf(values),
            "+infinity": values == np.inf,
            "−infinity": values == -np.inf,
            "a value that is not finite": ~np.isfinite(values),
            "−0": (values == 0) & np.signbit(values),
            "a subnormal": (values != 0) & (np.abs(values) < x.type.least_normal),
            "a value halfway between two integers": values % 1 == 0.5,
            "a fraction": values % 1 > 0,
        }
    else:
        kinds |= {"its type's least value": values == x.bounds[0], "its type's greatest value": values == x.bounds[1]}
    yield from ((what, bool(mask.any())) for what, mask in kinds.items())
    yield "the same value twice", len(np.unique(values)) < values.size


@dataclass(frozen=True)
class ValueRange:
    """A source of one fact: whether an input holds a value in this range."""

    position: int
    name: str
    low: float
    high: float

    def __call__(self, case: Case) -> Found:
        what = f"{self.low:g}" if self.low == self.high else f"a value from {self.low:g} to {self.high:g}"
        for x in case.inputs[self.position : self.position + 1]:
            low, high = np.array([self.low, self.high]).astype(x.dtype if x.is_float else np.float64).tolist()
            subject = flag(f"{self.name} holds {what}", "", 3)
            yield subject, bool(((x.wide >= low) & (x.wide <= high)).any())
