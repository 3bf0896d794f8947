"""A condition, and words for it that claim no more than the cases show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from opconform.explain.conditions.facts import Facts
from opconform.explain.conditions.outcomes import Evidence
from opconform.explain.conditions.tests import Test, meets, shown

_GOOD, _EXACT, _NEARLY_ALL = 0.75, 0.93, 0.97
_MOST_NUMBERS = 2
_LIMITS = {  # the least magnitude that something cannot hold, or the last that it can
    **dict.fromkeys((2**7, 2**8), "8 bits would overflow"),
    **dict.fromkeys((2**15, 2**16), "16 bits would overflow"),
    **dict.fromkeys((2**31, 2**32), "32 bits would overflow"),
    2**24: "float32 ceases to be exact",
    2**53: "float64 ceases to be exact",
}


@dataclass(frozen=True)
class Condition:
    tests: Sequence[Test] = ()
    evidence: Evidence = field(default_factory=Evidence)

    def holds(self, facts: Facts) -> bool:
        return meets(self.tests, facts)

    @cached_property
    def inside(self) -> Evidence:
        return self.evidence.where(self.holds)

    @property
    def precision(self) -> float:
        """The share that fails: of all cases that meet it, or of the run's alone if that is less."""
        return min(self.inside.all.share, self.inside.run.share)

    @property
    def is_good(self) -> bool:
        return self.precision >= _GOOD

    @property
    def is_exact(self) -> bool:
        return self.precision >= _EXACT

    @property
    def is_a_branch(self) -> bool:
        """Whether a kernel might branch just so. Enough bounds fence in any failing region, and explain nothing."""
        is_plain = sum(test.names_a_number or test.names_a_shape for test in self.tests) <= _MOST_NUMBERS
        is_nearly_all = self.precision >= _NEARLY_ALL and not self.inside.run.passing
        is_enough = is_nearly_all if self.evidence.values_matter else self.is_exact
        return bool(self.tests) and is_plain and is_enough

    @property
    def only_fences_in(self) -> bool:
        """Whether it is several bounds on the values, within which many cases still pass: they describe the sample."""
        return not self.is_good and sum(test.names_a_number and test.subject.is_a_value for test in self.tests) > 1

    @property
    def text(self) -> str:
        return " and ".join(test.text for test in self.tests)

    def phrases(self, verb: str) -> Iterator[str]:
        """Say "when" only if no case that meets it has passed, and "only when" only if no other has failed."""
        run, inside = self.inside.run, self.inside.all
        if inside.passing:
            hedge = "only" if len(inside.failing) == len(self.evidence.all.failing) else "mostly"
            share = f", in {percent(len(run.failing), len(run.passing))} of such cases" if run.passing else ""
            yield f"{verb} {hedge} when {self.text}{share}"
        else:
            yield f"{verb} when {self.text}"
        if passes := list(_nearest_passes(self.tests, self.evidence.experiments.passing)):
            yield f"passes at {', and at '.join(passes)}"


def percent(failed: int, passed: int) -> str:
    """A share, unlike a count, stays true where the groups of several operators are reported as one."""
    return f"{max(100 * failed // (failed + passed), 1)}%"


def _nearest_passes(tests: Sequence[Test], passing: Sequence[Facts]) -> Iterator[str]:
    """For each threshold, say the nearest value at which an experiment passed that meets the other tests."""
    for test in (test for test in tests if test.is_threshold):
        others = [other for other in tests if other is not test]
        values: list[Any] = [test.value(each) for each in passing if meets(others, each) and not test.holds(each)]
        if values := [value for value in values if value is not None and value == value]:
            nearest = min(values, key=lambda value: abs(value - test.bound))
            words = shown(nearest) if len(tests) == 1 else f"{test.subject.name} = {shown(nearest)}"
            limit = _LIMITS.get(abs(test.bound)) or _LIMITS.get(abs(nearest))
            if isinstance(nearest, float) and abs(nearest) < 2**24 - 1:  # a float's value is in no integer
                limit = None
            yield f"{words}, where {limit}" if limit and abs(test.bound) - abs(nearest) == 1 else words
