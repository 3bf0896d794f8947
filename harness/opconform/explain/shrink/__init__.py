"""Shrinking: passes propose simpler cases, boldest first, and one driver keeps those that fail for the same reason."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from opconform import ops
from opconform.core.case import Case
from opconform.errors import InvalidCase
from opconform.explain.shrink import attributes, shapes, values
from opconform.explain.shrink.order import Index, complexity
from opconform.judge.digest import input_digest

Pass = Callable[[Case, Index | None], Iterator[Case]]  # from a case and a wrong element of its output, if it has one
Probe = Callable[[Case], Index | bool]  # False if the case does not fail for the reason; else True, or a wrong element

_PASSES: tuple[Pass, ...] = (
    shapes.one_accumulator,
    shapes.one_window,
    shapes.fewer_inputs,
    shapes.slices,
    attributes.defaults,
    attributes.smaller_numbers,
    shapes.smaller_windows,
    shapes.fewer_axes,
    shapes.renumbered_axes,
    attributes.plainer_tensors,
    values.plainer_quantization,
    values.smaller_values,
)
_RESHAPING = (shapes.slices, shapes.smaller_windows, attributes.smaller_numbers)
_REDRAWS = 4
_REDRAWN_ELEMENTS = 512


def shrink(case: Case, probe: Probe, out_of_time: Callable[[], bool]) -> Case | None:
    """The simplest case found that `probe` accepts; None if it does not accept `case`."""
    if (found := probe(case)) is False:
        return None
    tried: set[str] = set()

    def improve(proposals: Iterator[Case]) -> bool:
        nonlocal case, found
        limit = complexity(case)
        for candidate in _valid(proposals):
            if out_of_time():
                break
            size = complexity(candidate)
            if size < limit and (key := input_digest(candidate) + str(size)) not in tried:
                tried.add(key)
                if (answer := probe(candidate)) is not False:
                    case, found = candidate, answer
                    return True
        return False

    def exhaust(propose: Pass) -> bool:
        before = case
        while improve(propose(case, found if isinstance(found, tuple) else None)):
            pass
        return case is not before

    def improved_by(passes: Sequence[Pass]) -> bool:
        return sum(map(exhaust, passes)) > 0

    # Where the values that are there have no smaller failing case in them, other values may.
    while improved_by(_PASSES[:-1]) or exhaust(_redrawn):
        pass
    while improved_by(_PASSES[::-1]):
        pass
    return case


def _redrawn(case: Case, wrong: Index | None) -> Iterator[Case]:
    if sum(x.size for x in case.inputs) <= _REDRAWN_ELEMENTS:
        for attempt in range(_REDRAWS):
            for smaller in _valid(candidate for propose in _RESHAPING for candidate in propose(case, wrong)):
                if complexity(smaller)[0] < complexity(case)[0]:
                    yield values.redraw(smaller, attempt)


def _valid(proposals: Iterator[Case]) -> Iterator[Case]:
    for case in proposals:
        if case.op == "reshape" and case.output.size != case.inputs[0].size:
            case = replace(case, outputs=(replace(case.output, shape=(case.inputs[0].size,)),))
        try:
            yield ops.shaped(case)
        except InvalidCase:
            continue
