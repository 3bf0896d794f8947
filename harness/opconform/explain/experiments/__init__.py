"""Experiments: ask the backend about cases near its failures, until a condition has survived them.

`series` varies one thing at a time around the smallest case. That suggests a condition, which may hold only there. So
each one is put to the test on random `neighbours` of all failures: some that meet it, and some that break one test.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from opconform.core.case import Case
from opconform.explain.conditions.comparisons import Comparison, telling_comparisons
from opconform.explain.conditions.condition import Condition
from opconform.explain.conditions.facts import Facts, Source, parameter_sources
from opconform.explain.conditions.outcomes import Evidence, Outcomes
from opconform.explain.conditions.search import Found, find_tests
from opconform.explain.conditions.tests import Test, meets
from opconform.explain.conditions.value_facts import value_sources
from opconform.explain.experiments.neighbours import Neighbours
from opconform.explain.experiments.patterns import Sweep
from opconform.explain.experiments.series import Ask, Series

_ROUNDS, _COMPARISON_ROUNDS = 5, 2
_INSIDE, _NEAR_MISSES, _FAR = 30, 10, 15  # cases of a round that break no test, each one test, and several
_MOST_TRIES = 300  # of a round, to find those
_FROM_EXCEPTIONS = 0.3
_UNUSUAL = 2  # bits
_NEARLY_ALL = 0.8  # of the failures
_CLEARLY_BETTER = 0.15  # in precision


class OutOfTime(Exception):
    """An `Ask` may raise it, to end the experiments with what they have shown."""


class Experiments:
    """Those for one group of failures. `run` has its members, and the passing cases of their operator."""

    def __init__(self, ask: Ask, run: Outcomes) -> None:
        self._ask, self._run = ask, run
        self._failing, self._passing = list[Case](), list[Case]()
        self._explained: list[Condition] = []
        self._tried: dict[tuple[Test, ...], None] = {}  # conditions that survived a round
        self._comparisons: list[Comparison] = []
        self._facts, self._random = cache(Facts), Random(0)

    def start_from(self, smallest: Case) -> None:
        self._failing.insert(0, smallest)
        self._series = Series(smallest, self._ask, self._failing, self._passing)
        with suppress(OutOfTime):
            self._series.run()

    @property
    def values_matter(self) -> bool:
        return self._series.values_matter

    @property
    def needs_its_values(self) -> bool:
        """Whether the last smallest case passed with all plain values."""
        return self._series.needs_its_values

    def necessary(self) -> Condition:
        """Find what the failures have in common, apart from those that were set aside."""
        condition = self._with_comparisons(self._settled(None))
        if condition.is_exact or self.values_matter:
            return condition
        with_values = self._evidence(with_values=True)  # the parameters leave many passes in, and the values may tell
        guess = Condition(find_tests(with_values).tests, with_values)
        if guess.precision < condition.precision + min(_CLEARLY_BETTER, 0.8 * (1 - condition.precision)):
            return condition
        with suppress(OutOfTime):
            self._series.vary_values()
        return self._settled(None)

    def sufficient(self) -> Condition:
        """Find a condition under which cases fail as the last smallest one does. Other failures need not meet it."""
        if (last := self._settled(smallest := self._facts(self._series.smallest))).is_a_branch:
            return last
        # Where values matter, the search may wander off from a condition that still stands.
        earlier = (Condition(tests, self._evidence()) for tests in self._tried if meets(tests, smallest))
        standing = [each for each in earlier if self.values_matter and each.is_a_branch and each.inside.run.failing]
        return max(standing, key=lambda each: (len(each.inside.run.failing), -len(each.tests)), default=last)

    def sweeps(self) -> list[Sweep]:
        """Give what came of varying the last smallest case. Where values matter, a pass says little."""
        return [] if self.values_matter else list(self._series.sweeps())

    def nearly_necessary(self) -> Condition:
        """Find the best of the earlier conditions that a few experiments have broken, but no failure of the run.

        A threshold in the values may move with a scale or a factor that hardly anyone sets.
        """
        must = [self._facts(self._series.smallest), *self._run.failing]
        earlier = (self.in_hindsight(Condition(tests)) for tests in self._tried if all(meets(tests, f) for f in must))
        failures = len(self._failing) + len(self._run.failing)
        fitting = (each for each in earlier if len(each.inside.all.failing) >= _NEARLY_ALL * failures)
        return max(fitting, key=lambda each: (round(each.precision, 1), -len(each.tests)), default=Condition())

    def set_aside(self, condition: Condition) -> None:
        """Leave out the cases that meet this from here on."""
        self._explained.append(condition)

    def is_open(self, facts: Facts) -> bool:
        return not any(each.holds(facts) for each in self._explained)

    def in_hindsight(self, condition: Condition, *, for_all: bool = False) -> Condition:
        """Hold a condition against every case so far. `for_all` drops the tests that a later failure broke."""
        evidence = Evidence(self._run, self._experiments())
        tests = [test for test in condition.tests if not for_all or all(map(test.holds, evidence.all.failing))]
        return Condition(tests, evidence)

    def _with_comparisons(self, condition: Condition) -> Condition:
        """Where passes are left inside, try whether two lengths must stand in a relation."""
        for _ in range(_COMPARISON_ROUNDS):
            proposed = [] if condition.is_exact else telling_comparisons(condition.inside.all)
            if not (new := [each for each in proposed if each not in self._comparisons]):
                break
            self._comparisons += new
            condition = self._settled(None)
        return condition

    def _experiments(self) -> Outcomes:
        return Outcomes(list(map(self._facts, self._failing)), list(map(self._facts, self._passing)))

    def _evidence(self, *, with_values: bool = False) -> Evidence:
        op, with_values = self._series.smallest.op, with_values or self.values_matter
        sources: list[Source] = [*parameter_sources(op), *self._comparisons]
        if with_values:
            sources += [*value_sources(op), *self._series.ranges]
        run, experiments = (
            replace(each, failing=list(filter(self.is_open, each.failing))) for each in (self._run, self._experiments())
        )
        return Evidence(run, experiments, sources, with_values)

    def _settled(self, anchor: Facts | None) -> Condition:
        """Search and challenge in turn, until each test has survived a round, or an unusual one two."""
        found = find_tests(evidence := self._evidence(), anchor)
        challenged: Counter[Test] = Counter()
        for _ in range(_ROUNDS):
            challenged.update({*found.tests, *found.doubtful})
            asked = len(self._failing) + len(self._passing)
            with suppress(OutOfTime):
                for case in self._challenges(evidence, found):
                    self._series.try_case(case)
            if asked == len(self._failing) + len(self._passing):
                break
            found = find_tests(evidence := self._evidence(), anchor)
            self._tried[tuple(test for test in found.tests if challenged[test] and not test.is_odd)] = None
            has_survived = all(challenged[test] > (test.cost >= _UNUSUAL) for test in found.tests)
            doubts = found.doubtful if self.values_matter else found.doubtful[:1]
            if has_survived and all(challenged[test] > 2 * self.values_matter for test in doubts):
                break
        return Condition(found.tests, evidence)

    def _challenges(self, evidence: Evidence, found: Found) -> Iterator[Case]:
        """Propose cases that would pass if a test were missing, or fail if one were needless."""
        tests, most = [*found.tests, *found.doubtful], self._series.most_elements
        failing, exceptions = (
            [each for each in side if each.case.elements <= most and meets(found.tests, each)]
            for side in (evidence.all.failing, evidence.run.passing)
        )
        neighbours = Neighbours(self._random, most, evidence.values_matter, [f.case for f in evidence.run.passing])
        wanted: Counter[tuple[Test, ...] | None] = Counter({(test,): _NEAR_MISSES for test in tests})
        wanted[()], wanted[None] = _INSIDE, _FAR * (len(tests) > 1)
        for _ in range(_MOST_TRIES if failing else 0):
            if not +wanted:
                return
            if (case := neighbours.of(self._start(failing, exceptions, tests).case.blind())) is None:
                continue
            broken = tuple(test for test in tests if not test.holds(self._facts(case)))
            if wanted[kind := broken if len(broken) < 2 else None] > 0 and self.is_open(self._facts(case)):
                wanted[kind] -= 1
                yield case

    def _start(self, failing: Sequence[Facts], exceptions: Sequence[Facts], tests: Sequence[Test]) -> Facts:
        """Choose a case to set out from: a pass that the tests let in, a failure at a threshold, or any failure."""
        if exceptions and self._random.random() < _FROM_EXCEPTIONS:
            return self._random.choice(exceptions)
        test = self._random.choice(tests) if tests else None
        at_bound = [each for each in failing if test.is_next_to(each)] if test and test.is_threshold else []
        return self._random.choice(at_bound or failing)
