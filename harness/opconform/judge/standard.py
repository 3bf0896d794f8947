"""What a backend's outputs are held to: expected values in its own arithmetic, and a tolerance for each."""

from collections.abc import Sequence
from dataclasses import dataclass

from opconform import ops
from opconform.arithmetic import Arithmetic, Pick
from opconform.core.case import Case, Tolerance
from opconform.judge.expected import Expectations, Expected
from opconform.judge.tolerance import governing


@dataclass(frozen=True, eq=False)
class Standard:
    """For one output of one case."""

    expected: Expected
    arithmetic: Arithmetic
    tolerance: Tolerance | None  # None stands for the default


def standards(expectations: Expectations, pick: Pick, overrides: Sequence[Tolerance]) -> tuple[Standard, ...]:
    """Settle the standard of each output, under one variant of a profile."""
    case = expectations.case
    arithmetic = pick(case, expectations.arithmetic)
    outputs = expectations.for_arithmetic(arithmetic)
    return tuple(Standard(each, arithmetic, tolerance_of(case, each.position, overrides)) for each in outputs)


def tolerance_of(case: Case, position: int, overrides: Sequence[Tolerance]) -> Tolerance | None:
    """Choose an output's tolerance. The overrides win over the case's own, and that over its spec's."""
    tolerance = governing(case.outputs[position], (*(each.for_case(case) for each in overrides), *case.tolerances))
    return None if tolerance is None or ops.operator(case.op).results(case)[position].exact else tolerance
