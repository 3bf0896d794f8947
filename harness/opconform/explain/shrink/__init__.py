"""Shrinking: passes propose simpler cases, boldest first, and one driver keeps those that fail for the same reason."""

from collections.abc import Callable, Iterator, Sequence

from opconform import ops
from opconform.core.case import Case
from opconform.errors import InvalidCase
from opconform.explain.shrink import attributes, shapes, values
from opconform.explain.shrink.order import complexity
from opconform.judge.digest import input_digest
from opconform.ops.operands import with_shared_quantization
from opconform.ops.reads import Element

Pass = Callable[[Case, Element | None], Iterator[Case]]  # from a case and a wrong output element, if it has one
Probe = Callable[[Case], Element | bool]  # False unless the case fails for the reason; else True, or a wrong element

_PASSES: tuple[Pass, ...] = (
    shapes.isolated,
    shapes.fewer_inputs,
    shapes.slices,
    attributes.defaults,
    attributes.smaller_numbers,
    shapes.simpler,
    shapes.fewer_axes,
    attributes.not_constant,
    values.plainer_quantization,
    values.smaller_values,
)
_RESHAPING = (shapes.slices, shapes.simpler, attributes.smaller_numbers)
_REDRAWS = 4
_REDRAWN_ELEMENTS = 512


def shrink(case: Case, probe: Probe, out_of_time: Callable[[], bool]) -> Case | None:
    """Search for the simplest case that `probe` accepts. None if it does not accept `case`."""
    if (found := probe(case)) is False:
        return None
    tried: set[str] = set()

    def improve(proposals: Iterator[Case]) -> bool:
        nonlocal case, found
        limit = complexity(case)
        for candidate in valid(proposals):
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


def _redrawn(case: Case, wrong: Element | None) -> Iterator[Case]:
    if sum(x.size for x in case.inputs) <= _REDRAWN_ELEMENTS:
        for attempt in range(_REDRAWS):
            for smaller in valid(candidate for propose in _RESHAPING for candidate in propose(case, wrong)):
                if complexity(smaller)[0] < complexity(case)[0]:
                    yield values.redrawn(smaller, attempt)


def valid(proposals: Iterator[Case]) -> Iterator[Case]:
    """Fit each case's other parts to what was changed, and keep those that are then valid."""
    for case in proposals:
        op = ops.operator(case.op)
        try:
            refitted = with_shared_quantization(op, op.refit(case))
            yield ops.shaped(values.within_declared_ranges(refitted))
        except InvalidCase:
            continue
