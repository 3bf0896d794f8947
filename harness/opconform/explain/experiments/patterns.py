"""Words for the lengths at which one case fails and passes, where no condition accounts for all of a group."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from opconform.core.case import Case
from opconform.explain.conditions.condition import Condition
from opconform.explain.conditions.facts import Facts, Subject, parameter_sources
from opconform.sequences import evenly

_MOST_PATTERNS = 2
_MOST_LENGTHS = 5  # that are listed for each outcome
_LEAST_THRESHOLD = 4  # below it, a pass shows only that a fault needs some elements


class Sweep(NamedTuple):
    """One case at several lengths of one axis."""

    failing: Mapping[int, Case]
    passing: Mapping[int, Case]

    @property
    def surprises(self) -> int:
        """Count the passes that do not come of too few elements."""
        least = min(self.failing)
        return sum(length > least or length >= _LEAST_THRESHOLD for length in self.passing)


def patterns(sweeps: Sequence[Sweep], condition: Condition) -> Iterator[str]:
    """Describe the sweeps with the most surprises, among those that have a pass which meets the condition."""
    unexplained = (each for each in sweeps if any(condition.holds(Facts(case)) for case in each.passing.values()))
    named: dict[Subject, Sweep] = {}
    for sweep in sorted((each for each in unexplained if each.failing), key=lambda each: -each.surprises):
        if sweep.surprises and (subjects := _following(sweep)):
            named.setdefault(subjects[0], sweep)
    for subject, sweep in list(named.items())[:_MOST_PATTERNS]:
        fails = sorted(sweep.failing)[:_MOST_LENGTHS]
        nearest = sorted(sweep.passing, key=lambda length: min(abs(length - other) for other in fails))
        passes = sorted(nearest[:_MOST_LENGTHS])
        yield f"one case fails with {subject.name} = {_listed(fails)} and passes with {_listed(passes)}"


def _following(sweep: Sweep) -> list[Subject]:
    """Find the facts that are the length itself, the plainest first."""
    cases = evenly(sorted({**sweep.failing, **sweep.passing}.items()), 3)
    equal = [_equal_to(length, case) for length, case in cases]
    return sorted(set.intersection(*equal), key=lambda subject: (subject.cost, subject.name))


def _equal_to(length: int, case: Case) -> set[Subject]:
    facts = Facts(case)
    found = (item for source in parameter_sources(case.op) for item in facts.of(source).items())
    return {subject for subject, value in found if subject.counts and value == length}


def _listed(lengths: Sequence[int]) -> str:
    return ", ".join(map(str, lengths))
