"""A theory is what the diagnosis tests: one hypothesis, two at once, or one that holds only in a region."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.explain.causes.arithmetics import arithmetic_hypotheses, profile_hypotheses
from opconform.explain.causes.conventions import convention_hypotheses
from opconform.explain.causes.hypothesis import Alternative, Hypothesis
from opconform.explain.causes.regions import REGIONS

_WRONG_SPEC = Hypothesis(
    "the spec's stated output is not the reference's; the backend gives the reference's, in its profile's arithmetic",
    lambda case, arithmetic: [] if case.output.data is None else [(case, arithmetic)],
)


@cache
def hypotheses() -> Mapping[str, Hypothesis]:
    """By cause. Of several that fit alike, the first is named first."""
    return {
        h.cause: h for h in (_WRONG_SPEC, *convention_hypotheses(), *arithmetic_hypotheses(), *profile_hypotheses())
    }


class Theory(NamedTuple):
    """Names only, so that it can be sent to another process."""

    faults: tuple[str, ...] = ()  # with none, it says only where the errors lie
    region: str = ""

    @property
    def hypothesis(self) -> Hypothesis:
        first, *others = (hypotheses()[fault] for fault in self.faults)
        for second in others:
            first = Hypothesis(self.text, partial(_both, first, second), exact=first.exact or second.exact)
        return replace(first, region=REGIONS[self.region]) if self.region else first

    @property
    def order(self) -> list[int]:
        return [list(hypotheses()).index(fault) for fault in self.faults]

    @property
    def text(self) -> str:
        faults = ("two faults at once: " if len(self.faults) > 1 else "") + ", and ".join(self.faults)
        if not self.region:
            return faults
        return f"{faults}, but only {self.region}" if faults else f"errors lie only {self.region}"


def single_faults() -> list[Theory]:
    return [Theory((fault,)) for fault in hypotheses()]


def bare_regions() -> list[Theory]:
    return [Theory(region=region) for region in REGIONS]


def with_second_fault(theory: Theory) -> list[Theory]:
    faults = [fault for fault, h in hypotheses().items() if not h.last_resort and h is not _WRONG_SPEC]
    if theory.faults[0] not in faults:
        return []
    pairs = (sorted([*theory.faults, other], key=faults.index) for other in faults if other not in theory.faults)
    return [Theory(tuple(pair)) for pair in pairs]


def _both(first: Hypothesis, second: Hypothesis, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    for alternative in first.valid_alternatives(case, arithmetic):
        yield from second.alternatives(*alternative)
