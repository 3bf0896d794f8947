"""One output element's way from the inputs to its value, as the reference really takes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.limits import SUBNORMALS
from opconform.core.case import Case
from opconform.core.dtypes import widen
from opconform.core.numbers import stored, wide
from opconform.core.tensor import Array, Shape
from opconform.explain.trace.calls import calls_made, locate, own_arithmetic
from opconform.explain.trace.steps import Narrator
from opconform.judge import tolerance as tolerances
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expected
from opconform.judge.standard import Standard
from opconform.ops.reads import Cells, Element, Line

_MOST_ROWS = 27
_END_ROWS = 6  # kept at each end of a longer table


@dataclass(frozen=True)
class Trace:
    arithmetic: str
    table: Sequence[Cells]  # of the inputs that the element reads, headings first
    lines: Sequence[Line]
    value: float  # an integer, or a float64 before its rounding to the output's type


def trace_element(case: Case, arithmetic: Arithmetic, element: Element, *, whole: bool = False) -> Trace:
    """Follow one output element through the reference. Unless `whole`, long tables and chains are abridged."""
    if Behaviour.VIA_FLOAT in arithmetic.behaviours and (floats := ops.in_floats(case)):
        real = trace_element(floats, ops.operator(floats.op).arithmetic(floats), element, whole=whole)
        value = ops.wide_reference(case, arithmetic).item(element.at)
        return Trace(Behaviour.VIA_FLOAT, real.table, [*real.lines, ("stored", wide(value))], value)
    op, y = ops.operator(case.op), case.outputs[element.output]
    own, in_tail = own_arithmetic(y.shape, arithmetic, element.at)
    place = locate(case, own, element)
    calls, outputs = calls_made(case, own)
    value = outputs[element.output].item(element.at)
    if element.output:  # which of the steps went into a later output is not known
        calls = []
    with np.errstate(all="ignore"):
        reads = op.reads(case, element, place, own)
        lines = [*reads.lines, *Narrator(case, place, whole).tell(calls)]
    if len(lines) == len(reads.lines) or y.type.kind == "bool":  # no step has told the result
        lines.append(("result", wide(value)))
    if y.is_float and (flush := own[SUBNORMALS]) is not SUBNORMALS.usual:
        lines.append(("subnormals", f"{flush.__name__}, on the inputs and the result → {wide(value)}"))
    name = own.name(op.steps(case))
    if arithmetic.tail:
        name += f", in the {'scalar tail after' if in_tail else 'body of'} vectors of {arithmetic.tail[0].width}"
    return Trace(name, reads.table if whole else _abridged(reads.table), lines, value)


def expectation(trace: Trace, standard: Standard, index: Shape) -> Iterator[Line]:
    """Say what the element should be, and how far off it may be."""
    expected, tolerance = standard.expected, standard.tolerance
    y, text = expected.tensor, stored(expected.values.item(index))
    if expected.arithmetic in ("stated", "recorded"):
        computed = stored(np.array(trace.value).astype(y.dtype).item())
        text += f" ({expected.arithmetic}{'' if computed == text else f'; the steps above give {computed}'})"
    yield "expected", text
    if tolerance:
        yield "tolerance", tolerances.describe(y, tolerance)
    elif y.is_float:
        bound = expected.bound.item(index)
        yield "bound", f"±{bound:.3g} around {wide(expected.wide.item(index))}" if bound else "0: it must be exact"
    if expected.behaviours and not tolerance:
        yield from _admitted(expected, index)


def _admitted(expected: Expected, index: Shape) -> Iterator[Line]:
    """Say what the profile's behaviours admit too."""
    y, floats = expected.tensor, ops.in_floats(expected.case)
    if Behaviour.VIA_FLOAT in expected.behaviours and floats and y.type.kind == "integer":
        steps = ops.wide_reference(floats).item(index) / y.scales[0] + y.zero_points[0]
        yield "in floats", f"{wide(float(steps))} on the output's scale, before any clamp"
    element = np.array([np.ravel_multi_index(index, y.shape) if index else 0])
    ends = ([f"{end.item():.9g}" for end in interval] for interval in expected.intervals(element))
    ranges = dict.fromkeys(" to ".join(dict.fromkeys(each)) for each in ends)
    yield "admitted", f"{', '.join(ranges)}, by {' and '.join(expected.behaviours)}"


def comparison(actual: Array, standard: Standard, index: Shape) -> str:
    """Say what a backend gave for the element, and whether that passes."""
    expected = standard.expected
    if message := wrong_form(actual, expected.tensor):
        return message
    value, wanted = widen(actual).item(index), widen(expected.values).item(index)
    if stored(value) == stored(wanted):
        return f"{stored(expected.values.item(index))}, as expected"
    off = f"{value - wanted:+.3g}" if isinstance(value, float) else f"{value - wanted:+} LSB"
    verdict = "wrong" if tolerances.outside(actual, expected, standard.tolerance)[index] else "allowed"
    return f"{stored(value)}, off by {off}: {verdict}"


def render(table: Sequence[Cells], lines: Sequence[Line]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    rows = [
        "  ".join([at.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), note]).rstrip()
        for at, *cells, note in table
    ]
    width = max(len(label) for label, _ in lines)
    return [*rows, *[""] * bool(rows), *(f"{label:{width}}  {text}" for label, text in lines)]


def _abridged(table: Sequence[Cells]) -> Sequence[Cells]:
    if len(table) - 1 <= _MOST_ROWS:
        return table
    left_out = table[1 + _END_ROWS : -_END_ROWS]
    own = [row for row in left_out if row[-1] == "this element"]
    gap = (f"⋮ {len(left_out) - len(own):,} more", *[""] * (len(table[0]) - 2), "--all shows them")
    return [*table[: 1 + _END_ROWS], gap, *own, *table[-_END_ROWS:]]
