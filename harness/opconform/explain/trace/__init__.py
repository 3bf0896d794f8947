"""One output element's way from the inputs to its value, as the reference really takes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL, Arithmetic
from opconform.core.case import Case, Tolerance
from opconform.core.numbers import stored, wide
from opconform.core.tensor import Array, Shape
from opconform.explain.trace.calls import locate, own_arithmetic, trace
from opconform.explain.trace.sources import Row, sources
from opconform.explain.trace.steps import Line, Narrator
from opconform.judge import tolerance as tolerances
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expected

_MOST_TAPS = 27
_END_TAPS = 6  # kept at each end of a longer window


@dataclass(frozen=True)
class Walk:
    arithmetic: str
    taps: Sequence[Row]
    lines: Sequence[Line]
    value: float  # an integer, or a float64 before its rounding to float32


def walk(case: Case, arithmetic: Arithmetic, index: Shape, *, whole: bool = False) -> Walk:
    """Unless `whole`, long windows and long chains of roundings are abridged."""
    op = ops.operator(case.op)
    own, in_tail = own_arithmetic(case, arithmetic, index)
    place = locate(case, own, index)
    calls, output = trace(case, own)
    value = output.item(index)
    with np.errstate(all="ignore"):
        made_of = sources(case, own, index, place)
        lines = [*made_of.lines, *(Narrator(case, place, whole).tell(calls) if calls else [("result", wide(value))])]
    if case.output.is_float and own.subnormals is not USUAL.subnormals:
        lines.append(("subnormals", f"{own.subnormals.__name__}, on the inputs and the result → {wide(value)}"))
    name = own.name(op.steps(case))
    if arithmetic.tail:
        name += f", in the {'scalar tail after' if in_tail else 'body of'} vectors of {arithmetic.tail[0].width}"
    return Walk(name, made_of.taps if whole else _abridged(made_of.taps), lines, value)


def expectation(walked: Walk, expected: Expected, tolerance: Tolerance | None, index: Shape) -> Iterator[Line]:
    """What the element should be, and how far off it may be."""
    y, text = expected.case.output, stored(expected.values.item(index))
    if expected.arithmetic in ("stated", "recorded"):
        agrees = stored(walked.value) == text
        text += f" ({expected.arithmetic}{'' if agrees else f'; the steps above give {stored(walked.value)}'})"
    yield "expected", text
    if tolerance:
        yield "tolerance", tolerances.describe(y, tolerance)
    elif y.is_float:
        bound = expected.bound.item(index)
        yield "bound", f"±{bound:.3g} around {wide(expected.wide.item(index))}" if bound else "0: it must be exact"


def comparison(actual: Array, expected: Expected, tolerance: Tolerance | None, index: Shape) -> str:
    """What a backend gave for the element."""
    if message := wrong_form(actual, expected.case.output):
        return message
    value, wanted = actual.item(index), expected.values.item(index)
    if stored(value) == stored(wanted):
        return f"{stored(value)}, as expected"
    off = f"{value - wanted:+.3g}" if isinstance(value, float) else f"{value - wanted:+} LSB"
    verdict = "wrong" if tolerances.outside(actual, expected, tolerance)[index] else "allowed"
    return f"{stored(value)}, off by {off}: {verdict}"


def render(taps: Sequence[Row], lines: Sequence[Line]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*taps, strict=True)]
    table = [
        "  ".join([at.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), note]).rstrip() for at, *cells, note in taps
    ]
    width = max(len(label) for label, _ in lines)
    return [*table, *[""] * bool(table), *(f"{label:{width}}  {text}" for label, text in lines)]


def _abridged(taps: Sequence[Row]) -> Sequence[Row]:
    if len(taps) - 1 <= _MOST_TAPS:
        return taps
    left_out = taps[1 + _END_TAPS : -_END_TAPS]
    own = [row for row in left_out if row[-1] == "this element"]
    gap = (f"⋮ {len(left_out) - len(own):,} more", *[""] * (len(taps[0]) - 2), "--all shows them")
    return [*taps[: 1 + _END_TAPS], gap, *own, *taps[-_END_TAPS:]]
