"""Finding the conditions of one group of failures, and splitting it where it holds several faults."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from opconform.core.case import Case
from opconform.explain.conditions.condition import Condition
from opconform.explain.conditions.facts import Facts
from opconform.explain.conditions.outcomes import Outcomes
from opconform.explain.experiments import Experiments, OutOfTime
from opconform.explain.experiments.patterns import Sweep
from opconform.explain.experiments.values import shuffled
from opconform.explain.shrink import valid
from opconform.run.probe import Answer, Probe, is_blank
from opconform.run.results import CaseResult
from opconform.run.shrinking import shrink_failure

_MOST_PARTS = 4
_MOST_MISSES = 2  # smallest cases that give no part
_TELLING = 0.3  # of the run's cases that meet a condition, the share that fails
_LIKELY = 0.5
_SHUFFLES = 3
_FOR_SHRINKING = 0.4  # of the time that is left
_MOST_SECONDS = 3.0  # for one experiment, which may meet a hang that no case of the run did


class Lead(NamedTuple):
    """A failure and its smallest case."""

    origin: CaseResult
    smallest: Answer
    failures: list[Answer]  # of the experiments around it
    sweeps: Sequence[Sweep] = ()
    needs_its_values: bool = False


class Part(NamedTuple):
    members: Sequence[CaseResult]
    lead: Lead | None = None
    condition: Condition = Condition()


def lead_from(probe: Probe, origin: CaseResult, case: Case, deadline: float) -> Lead | None:
    """Shrink a failure, and try it with its values shuffled: errors stay in their place only if that matters."""
    if (smallest := shrink_failure(probe, case := case.blind(), deadline)) is None:
        return None
    moved = [] if smallest.result.status != "fail" else map(probe.ask, valid(shuffled(case, _SHUFFLES)))
    return Lead(origin, smallest, [smallest, *filter(probe.fails, moved)])


class Splitter:
    """`members` are the group's failures, the smallest first."""

    def __init__(
        self,
        probe: Probe,
        members: Sequence[CaseResult],
        passing: Sequence[CaseResult],
        facts: Callable[[CaseResult], Facts],
        deadline: float,
    ) -> None:
        self.probe, self.members, self.facts, self.deadline = probe, members, facts, deadline
        self.experiments = Experiments(self._ask, Outcomes(list(map(facts, members)), list(map(facts, passing))))
        self._brief = replace(probe, backend=replace(probe.backend, timeout=min(probe.backend.timeout, _MOST_SECONDS)))
        self._blanks_hide_it = bool(members[0].outputs) and not is_blank(members[0].standards(probe.backend))
        self._failures: list[Answer] = []

    def whole(self) -> Part:
        """Find what all members have in common."""
        lead = self._lead(self.members[0])
        return Part(self.members, lead, self.experiments.necessary()) if lead else Part(self.members)

    def parts(self, *, only_first: bool) -> list[Part]:
        """Keep the group whole if that lets few passes in. Else split off parts that do not."""
        whole = self.whole()
        if not whole.lead or whole.condition.is_exact or (self.experiments.values_matter and whole.condition.is_good):
            return [whole]
        nearly = self.experiments.nearly_necessary()
        if self.experiments.values_matter and nearly.precision >= max(_LIKELY, whole.condition.precision + _TELLING):
            return [whole._replace(condition=nearly)]
        parts, left, missed = self._branches(whole.lead, 1 if only_first else _MOST_PARTS)
        common = self.experiments.in_hindsight(whole.condition, for_all=True)
        if only_first and parts:
            return parts
        if left and (not parts or (common.tests and common.inside.run.share >= _TELLING)):
            return [whole._replace(condition=common)]  # better one account of all than some parts and a rest
        lead = next((each for each in missed if each.origin in left and common.holds(Facts(each.smallest.case))), None)
        return [*parts, Part(left, lead, common)] if left else parts

    def _branches(self, first: Lead, most: int) -> tuple[list[Part], list[CaseResult], list[Lead]]:
        """Split off exact parts. Also give the members that are left, and the leads that came to nothing."""
        parts, left, missed = list[Part](), list(self.members), list[Lead]()
        lead: Lead | None = first
        while lead:
            condition = self.experiments.necessary() if parts else Condition()
            condition = condition if condition.is_a_branch else self.experiments.sufficient()
            if condition.is_a_branch and condition.holds(self.facts(lead.origin)):
                parts.append(Part([each for each in left if condition.holds(self.facts(each))], lead, condition))
                self.experiments.set_aside(condition)
                left = [each for each in left if not condition.holds(self.facts(each))]
            else:
                missed.append(lead)
            goes_on = len(parts) < most and len(missed) < min(_MOST_MISSES, most, len(left))
            lead = self._lead(left[len(left) // 2 if missed else 0]) if goes_on else None  # the smallest may be odd
        return [part._replace(condition=self.experiments.in_hindsight(part.condition)) for part in parts], left, missed

    def _lead(self, origin: CaseResult) -> Lead | None:
        """Shrink a member without letting it drift into a part that is explained, and vary what comes of it."""
        if (now := time.monotonic()) >= self.deadline:
            return None
        apart = replace(self.probe, is_wanted=lambda case: self.experiments.is_open(Facts(case)))
        if lead := lead_from(apart, origin, self.facts(origin).case, now + (self.deadline - now) * _FOR_SHRINKING):
            self._failures = lead.failures
            self.experiments.start_from(lead.smallest.case)
            return lead._replace(sweeps=self.experiments.sweeps(), needs_its_values=self.experiments.needs_its_values)
        return None

    def _ask(self, case: Case) -> bool | None:
        if time.monotonic() >= self.deadline:
            raise OutOfTime
        if fails := self.probe.fails(given := self._brief.ask(case)):
            self._failures.append(given)
        return None if fails is False and self._blanks_hide_it and is_blank(given.standards) else fails
