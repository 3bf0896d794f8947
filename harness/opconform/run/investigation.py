"""Explaining one operator's failures on one backend, by asking that backend.

A group's smallest failure is shrunk, and experiments around it give a condition. The members that meet the condition
get it as their cause. Those that are left may have another fault, and take the same steps.
"""

import time
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from opconform.core.case import Case
from opconform.core.result import Smallest
from opconform.execute.executors import Workers
from opconform.explain.causes.diagnosis import Cause
from opconform.explain.causes.theory import Theory
from opconform.explain.causes.wrong_values import Likeness, all_zeros
from opconform.explain.conditions.facts import Facts, parameter_sources
from opconform.explain.conditions.search import Evidence, Outcomes, find_condition, nearest_passes
from opconform.explain.conditions.tests import Test, meets
from opconform.explain.experiments import OutOfTime, experiment
from opconform.explain.experiments.values import shuffled
from opconform.explain.shrink import valid
from opconform.generate.cases import generate_case
from opconform.run import history
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import for_operators
from opconform.run.groups import Group, groups_of
from opconform.run.probe import Answer, Probe, way_of_failing
from opconform.run.results import CaseResult
from opconform.run.shrinking import shrink_failure, smallest_record
from opconform.sequences import evenly

_MOST_CONDITIONS = 4  # of one group
_MOST_MISSES = 2  # smallest cases that give none
_LEAST_PRECISION = 0.6  # of the cases that meet a condition, the share that fails
_CLEARLY_BETTER = 0.2
_FEW_EXCEPTIONS = 0.2  # passing cases that meet a condition, for each failure
_LEAST_INFERRED = 3  # failures, for a condition without experiments
_ALL_FAIL = 30  # with so many failures and no pass, no experiment is needed to show that there is no condition
_SHUFFLES = 3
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
    groups = [each for each in groups_of(inquiry.backend, inquiry.causes) if inquiry.only in (None, *each.members)]
    return [found for i, group in enumerate(groups) for found in investigation.explain(group, len(groups) - i)]


@dataclass
class _Lead:
    """A failure, its smallest case, and what was learned around that."""

    origin: CaseResult
    smallest: Answer
    failures: list[Answer] = field(default_factory=list)  # of experiments
    experiments: Outcomes = field(default_factory=Outcomes)
    tests: Sequence[Test] = ()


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
        if is_settled and group.theory in self.inquiry.shrunk_elsewhere:
            yield self._explanation(group, passing, None)
        elif self.seconds_left <= 0 or by_size[0].result.status == "timeout":  # each try at a timeout is a wait
            yield self._explanation(group, passing, None, "" if is_settled else self._inferred(group, passing))
        elif not group.theory.faults and (words := self._dependence(group)):
            yield Explanation([each.result.case for each in by_size], words)
        elif is_settled or (not passing and len(by_size) >= _ALL_FAIL):
            yield self._explanation(group, passing, self._lead(self._probe(group), by_size[0], self.deadline))
        else:
            yield from self._split(group, passing)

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

    def _lead(self, probe: Probe, origin: CaseResult, deadline: float) -> _Lead | None:
        """Shrink a failure, and try it with its values shuffled: errors stay in their place only if that matters."""
        case = self.facts(origin).case.blind()
        if (smallest := shrink_failure(probe, case, deadline)) is None:
            return None
        moved = [] if smallest.result.status != "fail" else map(probe.ask, valid(shuffled(case, _SHUFFLES)))
        return _Lead(origin, smallest, [smallest, *filter(probe.fails, moved)])

    def _split(self, group: Group, passing: Sequence[CaseResult]) -> Iterator[Explanation]:
        left, probe, missed = list(group.members), self._probe(group), list[_Lead]()
        for turn in range(_MOST_CONDITIONS + _MOST_MISSES):
            if len(missed) >= min(_MOST_MISSES, len(left)) or self.seconds_left <= 0:
                break
            origin = left[len(left) // 2 if missed else 0]  # the smallest may be an odd one
            if (lead := self._lead(probe, origin, self.deadline - self.seconds_left / 2)) is None:
                break
            covered = self._covered(probe, lead, left, passing) if turn - len(missed) < _MOST_CONDITIONS else []
            if not covered or (group.advice and len(covered) < len(left)):
                missed.append(replace(lead, tests=()))
                if self.inquiry.only or (not lead.tests and not lead.experiments.passing):
                    break
                continue
            yield self._explanation(replace(group, members=covered), passing, lead)
            explained = set(covered)
            left = [each for each in left if each not in explained]
            missed = [each for each in missed if each.origin in left]
            if self.inquiry.only:
                return
        if left:
            yield self._explanation(replace(group, members=left), passing, missed[0] if missed else None)

    def _covered(
        self, probe: Probe, lead: _Lead, members: Sequence[CaseResult], passing: Sequence[CaseResult]
    ) -> list[CaseResult]:
        """Experiment around the lead's smallest case, and list the members that the condition accounts for."""

        def ask(case: Case) -> bool | None:
            if self.seconds_left <= 0:
                raise OutOfTime
            if fails := probe.fails(given := probe.ask(case)):
                lead.failures.append(given)
            return fails

        run = Outcomes(list(map(self.facts, members)), list(map(self.facts, passing)))
        best = 0.0
        for of_values in (False, True):  # where the parameters leave many passing cases in, the values may tell
            evidence = experiment(lead.smallest.case, ask, run, of_values=of_values)
            tests = find_condition(evidence)
            if (fit := _fit(tests, evidence)) > best + _CLEARLY_BETTER or not of_values:
                best, lead.experiments, lead.tests = fit, evidence.experiments, tests if fit else ()
            if evidence.values_matter or _count(tests, run.passing) <= _FEW_EXCEPTIONS * _count(tests, run.failing):
                break
        covered = [each for each in members if lead.tests and meets(lead.tests, self.facts(each))]
        return covered if lead.origin in covered or (len(covered) > 1 and not self.inquiry.only) else []

    def _inferred(self, group: Group, passing: Sequence[CaseResult]) -> str:
        """Without experiments, say what the members share, if that keeps out most of the passing cases."""
        if len(group.members) < _LEAST_INFERRED or not passing:
            return ""
        run = Outcomes(list(map(self.facts, group.members)), list(map(self.facts, passing)))
        tests = find_condition(Evidence(run, Outcomes(), parameter_sources(self.op)))
        if not tests or _count(tests, run.passing) > len(group.members):
            return ""
        return f"in this run, it {_verb(group)} only when {_in_words(tests)}"

    def _explanation(
        self, group: Group, passing: Sequence[CaseResult], lead: _Lead | None, inferred: str = ""
    ) -> Explanation:
        tests = lead.tests if lead else ()
        exceptions = [each for each in passing if not tests or meets(tests, self.facts(each))]
        phrases = [group.words] if group.words else list(self._likeness(group, lead))
        if lead and tests:
            phrases += _condition(group, lead, len(exceptions))
        elif group.theory.faults and exceptions:
            count = len(group.members)
            phrases += [f"it shows in {count:,} of the {count + len(exceptions):,} cases where it could"]
        cause = "; ".join(filter(None, [*phrases, inferred, group.advice and f"if that is meant, {group.advice}"]))
        members = sorted(group.members, key=lambda each: lead is None or each is not lead.origin)
        smallest = smallest_record(lead.smallest, lead.origin.result, cause) if lead else None
        return Explanation([each.result.case for each in members], cause, smallest)

    def _likeness(self, group: Group, lead: _Lead | None) -> Iterator[str]:
        """Say what the wrong outputs of all members have in common, and those of the experiments too."""
        likeness = Likeness(with_regions=lead is not None)  # only shuffled values can prove one
        tried = [each for each in lead.failures if meets(lead.tests, Facts(each.case))] if lead else []
        given = [*(each.outputs for each in tried), *(each.outputs for each in group.members)]
        if zeros := list(all_zeros(list(chain.from_iterable(given)))):
            return iter(zeros)
        largest_first = reversed(group.members)  # they rule a thing out soonest
        members = ((each.outputs, each.standards(self.backend)) for each in largest_first)
        for outputs, held_to in chain(((each.outputs, each.standards) for each in tried), members):
            likeness.add(outputs, held_to)
            if likeness.is_ruled_out:
                break
        return likeness.phrases()


def _count(tests: Sequence[Test], cases: Sequence[Facts]) -> int:
    return sum(meets(tests, each) for each in cases)


def _fit(tests: Sequence[Test], evidence: Evidence) -> float:
    """Give the share of the run's cases that fail and meet the condition, among those that do either.

    It is 0 unless most cases that meet it fail. Where values matter, an experiment may have passed by luck, so the run
    must bear the condition out.
    """
    failed, passed = (_count(tests, side) for side in (evidence.experiments.failing, evidence.experiments.passing))
    covered, exceptions = (_count(tests, side) for side in (evidence.run.failing, evidence.run.passing))
    least = _LEAST_PRECISION if evidence.values_matter else _LEAST_PRECISION / 3
    is_shown = tests and (evidence.experiments.passing or not evidence.values_matter)
    if not is_shown or failed < _LEAST_PRECISION * (failed + passed) or covered < least * (covered + exceptions):
        return 0
    return covered / (len(evidence.run.failing) + exceptions)


def _verb(group: Group) -> str:
    return _VERBS.get(group.members[0].result.status, "fails")


def _in_words(tests: Sequence[Test]) -> str:
    return " and ".join(test.text for test in tests)


def _condition(group: Group, lead: _Lead, exceptions: int) -> Iterator[str]:
    """Say "when" only if no case that meets it has passed, in the run or in an experiment."""
    verb, count = "it shows" if group.theory.faults else _verb(group), len(group.members)
    if exceptions:
        yield f"{verb} only when {_in_words(lead.tests)}, in {count:,} of the {count + exceptions:,} such cases"
    else:
        is_enough = not any(meets(lead.tests, each) for each in lead.experiments.passing)
        yield f"{verb} {'when' if is_enough else 'only when'} {_in_words(lead.tests)}"
    if passes := nearest_passes(lead.tests, lead.experiments.passing):
        yield f"passes at {', and at '.join(passes)}"
