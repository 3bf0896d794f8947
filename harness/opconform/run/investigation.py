"""Explaining one operator's failures on one backend, by asking that backend.

Each group gets what its time allows and its kind needs: a smallest case, a condition, or word that it depends on
earlier cases.
"""

import time
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from opconform.core.result import Smallest
from opconform.execute.executors import Workers
from opconform.explain.causes.diagnosis import Cause
from opconform.explain.causes.theory import Theory
from opconform.explain.causes.wrong_values import Likeness, all_zeros
from opconform.explain.conditions.condition import Condition, percent
from opconform.explain.conditions.facts import Facts, parameter_sources
from opconform.explain.conditions.outcomes import Evidence, Outcomes
from opconform.explain.conditions.search import find_tests
from opconform.explain.experiments.patterns import patterns
from opconform.generate.cases import generate_case
from opconform.run import history
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import for_operators
from opconform.run.groups import Group, groups_of
from opconform.run.parts import Part, Splitter, lead_from
from opconform.run.probe import Probe, way_of_failing
from opconform.run.results import CaseResult
from opconform.run.shrinking import smallest_record
from opconform.sequences import evenly

_LEAST_INFERRED = 3  # failures, for a condition without experiments
_ALL_FAIL = 30  # with so many failures and no pass, no experiment is needed to show that there is no condition
_VERBS = {"error": "raises an error", "crash": "crashes", "timeout": "times out"}


@dataclass(frozen=True)
class Inquiry:
    backend: BackendUnderTest  # with one variant of its profile
    cases: Sequence[CaseResult]  # of one operator, in their order; each has passed, or is among the failures
    causes: Mapping[CaseResult, Cause]  # of each failure
    refuting: Mapping[Theory, Set[CaseResult]]  # the passing cases that each theory would have failed
    seconds: float = 0
    shrunk_elsewhere: Set[Theory] = frozenset()  # these need no smallest case here, unless they get a condition
    only: CaseResult | None = None  # the one failure to explain


class Explanation(NamedTuple):
    cases: Sequence[str]  # ids; the first is the one that was shrunk
    cause: str
    smallest: Smallest | None = None


def investigate(workers: Workers, inquiry: Inquiry) -> list[Explanation]:
    investigation = _Investigation(workers, inquiry)
    groups = groups_of(inquiry.backend, inquiry.causes, [each for each in inquiry.cases if each.has_passed])
    groups = [each for each in groups if inquiry.only in (None, *each.members)]
    return [found for i, group in enumerate(groups) for found in investigation.explain(group, len(groups) - i)]


class _Investigation:
    def __init__(self, workers: Workers, inquiry: Inquiry) -> None:
        self.workers, self.inquiry = workers, inquiry
        self.op = inquiry.cases[0].result.op
        self.backend = for_operators(inquiry.backend, {self.op})
        self.end = self.deadline = time.monotonic() + inquiry.seconds
        self.facts = cache(lambda each: Facts(generate_case(each.template)))

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def explain(self, group: Group, groups_left: int) -> Iterator[Explanation]:
        self.deadline = self.end - (self.end - time.monotonic()) * (0.3 if groups_left > 1 else 0)
        by_size = sorted(group.members, key=lambda each: (each is not self.inquiry.only, each.template.case.elements))
        group, passing = replace(group, members=by_size), self._passing(group)
        is_settled = not group.needs_condition or (bool(group.theory.faults) and not passing)
        whole, first = Part(by_size), by_size[0]
        if is_settled and group.theory in self.inquiry.shrunk_elsewhere:
            yield self._explanation(group, passing, whole)
        elif self.seconds_left <= 0 or first.result.status == "timeout":  # each try at a timeout is a wait
            yield self._explanation(group, passing, whole, "" if is_settled else self._inferred(group, passing))
        elif not group.theory.faults and (words := self._dependence(group)):
            yield Explanation([each.result.case for each in by_size], words)
        elif is_settled or (not passing and len(by_size) >= _ALL_FAIL):
            lead = lead_from(self._probe(group), first, self.facts(first).case, self.deadline)
            yield self._explanation(group, passing, Part(by_size, lead))
        else:
            yield from (self._explanation(group, passing, part) for part in self._parts(group, passing))

    def _passing(self, group: Group) -> list[CaseResult]:
        """List the passing cases that a cause of this group must account for."""
        refuting = self.inquiry.refuting.get(group.theory) if group.theory.faults else None
        return [each for each in self.inquiry.cases if each.has_passed and (refuting is None or each in refuting)]

    def _probe(self, group: Group) -> Probe:
        """A case must not turn into either half of a pair or, where no fault is named, into one named nearby."""
        if faults := group.theory.faults:
            others = [Theory((fault,), op=self.op) for fault in faults if len(faults) > 1]
        else:
            others = [*dict.fromkeys(cause.theory for cause in self.inquiry.causes.values() if cause.theory.faults)]
        others = others if group.needs_condition else []
        return Probe(self.workers, self.backend, way_of_failing(group.members[0].result), group.theory, others)

    def _dependence(self, group: Group) -> str:
        """If some members pass alone, say what they depend on. A backend that is slow to load is restarted once."""
        worker, started = self.backend.worker(self.workers), time.monotonic()
        if not (is_first := not worker.restart_seconds) and worker.restart_seconds > self.seconds_left / 10:
            return ""
        for each in evenly(group.members, 3):
            if not history.passes_after(self.workers, self.backend, [], each):
                extra = (time.monotonic() - started) * is_first
                self.deadline, self.end = self.deadline + extra, self.end + extra
                return ""
        search = worker.restart_seconds < self.seconds_left / 12
        return history.dependence(self.workers, self.backend, self.inquiry.cases, group.members[0], search=search)

    def _parts(self, group: Group, passing: Sequence[CaseResult]) -> list[Part]:
        splitter = Splitter(self._probe(group), group.members, passing, self.facts, self.deadline)
        return [splitter.whole()] if group.advice else splitter.parts(only_first=bool(self.inquiry.only))

    def _inferred(self, group: Group, passing: Sequence[CaseResult]) -> str:
        """Without experiments, say what the members share, if that keeps out most of the passing cases."""
        if len(group.members) < _LEAST_INFERRED or not passing:
            return ""
        run = Outcomes(list(map(self.facts, group.members)), list(map(self.facts, passing)))
        evidence = Evidence(run, Outcomes(), parameter_sources(self.op))
        condition = Condition(find_tests(evidence).tests, evidence)
        is_telling = condition.tests and condition.precision >= 0.5
        return f"in this run, it {_verb(group)} only when {condition.text}" if is_telling else ""

    def _explanation(self, group: Group, passing: Sequence[CaseResult], part: Part, inferred: str = "") -> Explanation:
        members, lead, condition = part
        phrases = [group.words]
        if not group.words or (group.advice and lead and not group.theory.faults):
            phrases += self._likeness(part)
        if condition.tests and not condition.only_fences_in:
            phrases += condition.phrases("it shows" if group.theory.faults else _verb(group))
        elif group.theory.faults and passing:
            phrases += [f"it shows in {percent(len(members), len(passing))} of the cases where it could"]
        if lead and not group.words and not (condition.tests and condition.is_good):
            phrases += patterns(lead.sweeps, condition)
            if lead.needs_its_values and not condition.tests and any(phrases):
                phrases += ["the smallest case needs its own values, and passes with plain random ones"]
        cause = "; ".join(filter(None, [*phrases, inferred, group.advice and f"if that is meant, {group.advice}"]))
        members = sorted(members, key=lambda each: lead is None or each is not lead.origin)
        smallest = smallest_record(lead.smallest, lead.origin.result, cause) if lead else None
        return Explanation([each.result.case for each in members], cause, smallest)

    def _likeness(self, part: Part) -> Iterator[str]:
        """Say what the wrong outputs of all members have in common, and those of the experiments too."""
        _, lead, condition = part
        likeness = Likeness(with_regions=lead is not None)  # only shuffled values can prove one
        tried = [each for each in lead.failures if condition.holds(Facts(each.case))] if lead else []
        given = [*(each.outputs for each in tried), *(each.outputs for each in part.members)]
        if zeros := list(all_zeros(list(chain.from_iterable(given)))):
            return iter(zeros)
        largest_first = reversed(part.members)  # they rule a thing out soonest
        members = ((each.outputs, each.standards(self.backend)) for each in largest_first)
        for outputs, held_to in chain(((each.outputs, each.standards) for each in tried), members):
            likeness.add(outputs, held_to)
            if likeness.is_ruled_out:
                break
        is_explained = bool(condition.tests) and condition.is_exact
        return chain(likeness.phrases(), () if is_explained or not lead else islice(likeness.inputs.phrases(), 1))


def _verb(group: Group) -> str:
    return _VERBS.get(group.members[0].result.status, "fails")
