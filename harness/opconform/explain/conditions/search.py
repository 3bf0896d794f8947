"""Finding the condition that tells failing cases from passing ones.

The best one makes the outcomes cheapest to write down, its own tests included: with enough facts to choose from, some
conjunction fits any handful of cases by chance.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.core.tensor import Array, Floats
from opconform.explain.conditions.facts import Facts, Source, Subject
from opconform.explain.conditions.tests import Test, meets, shown, tests_of
from opconform.sequences import evenly

_MOST_TESTS = 7
_BEAM = 16
_TEST_BITS = 7.0  # to name one fact among the others
_WEIGHT = 3  # of an experiment, against a case of the run
_EXACT, _VAGUE = 0.9, 0.6
_LEAST_KEPT_OUT = 0.25  # of the passing cases that the other tests let in
_SHARP = 0.03  # how near to a real threshold an experiment must have passed
_SAMPLE = 300  # of the run's failing cases, and of its passing ones
_ROUNDS = 3  # each adds the passing cases that the last condition let in
_WIDTHS = {2**7: 8, 2**8: 8, 2**15: 16, 2**16: 16, 2**31: 32, 2**32: 32}


@dataclass(frozen=True)
class Outcomes:
    failing: Sequence[Facts] = ()
    passing: Sequence[Facts] = ()


@dataclass(frozen=True)
class Evidence:
    run: Outcomes
    # The first failing one is the smallest case. With none, the condition holds for every failure.
    experiments: Outcomes
    sources: Sequence[Source]
    values_matter: bool = False


def find_condition(evidence: Evidence) -> list[Test]:
    """Find the tests. With experiments, each test keeps out one that passed, or speaks of what none could vary."""
    run, experiments = evidence.run, evidence.experiments
    failing, passing = (
        evenly(run.failing, _SAMPLE) if experiments.failing else run.failing,
        evenly(run.passing, _SAMPLE),
    )
    for _ in range(_ROUNDS):
        tests = _Table(evidence, Outcomes(failing, passing)).best()
        known = set(passing)
        let_in = [each for each in run.passing if each not in known and meets(tests, each)]
        if not let_in:
            break
        passing = [*passing, *evenly(let_in, _SAMPLE // 2)]
    return sorted(tests, key=lambda test: (test.subject.cost, test.text))


class _Table:
    """Which cases meet which tests. Its columns are the failing and the passing experiments, then those of the run."""

    def __init__(self, evidence: Evidence, sample: Outcomes) -> None:
        parts = (evidence.experiments.failing, evidence.experiments.passing, sample.failing, sample.passing)
        self.cases = [each for part in parts for each in part]
        self.part = np.repeat(np.arange(4), [len(part) for part in parts])
        weights = np.where(self.part < 2, _WEIGHT, 1)
        self.weights = np.stack([weights * (self.part % 2 == outcome) for outcome in (0, 1)], axis=1).astype(np.float32)
        self.is_fixed: dict[Subject, bool] = {}  # the same in every experiment
        cheapest: dict[bytes, tuple[Test, Array]] = {}
        for test, row in (each for source in evidence.sources for each in self._rows(source)):
            if (key := row.tobytes()) not in cheapest or test.cost < cheapest[key][0].cost:
                cheapest[key] = test, row
        self.tests = [test for test, _ in cheapest.values()]
        self.rows = np.array([row for _, row in cheapest.values()], bool).reshape(-1, len(self.cases))

    def _rows(self, source: Source) -> Iterator[tuple[Test, Array]]:
        known = [each.of(source) for each in self.cases]
        for subject in known[0]:
            numbers: dict[Any, int] = {}
            codes = np.array([numbers.setdefault(each.get(subject), len(numbers)) for each in known])
            values = list(numbers)
            self.is_fixed[subject] = not codes[self.part < 2].any()
            failing = [{values[code] for code in np.unique(codes[mask])} - {None} for mask in self._failing_sets()]
            for test in tests_of(source, subject, failing, set(values) - {None}):
                row = np.array([test.admits(value) for value in values])[codes]
                if self._may_be_named(test, row):
                    yield test, row

    def _failing_sets(self) -> list[Array]:
        """The cases that a test may be made to admit: the smallest, the failing experiments, or all failures."""
        every = self.part % 2 == 0
        return [np.arange(len(self.cases)) == 0, self.part == 0, every] if self.part[0] == 0 else [every]

    def _may_be_named(self, test: Test, row: Array) -> bool:
        if self.part[0]:
            return bool(row[self.part == 2].all())
        if self.is_fixed[test.subject]:  # only the run speaks of it, and that gives no threshold
            return test.relation not in "≥≤"
        kept_out = [test.value(self.cases[i]) for i in np.flatnonzero((self.part == 1) & ~row)]
        if test.relation in "≥≤" and isinstance(test.bound, float) and not test.subject.is_a_value:
            return any(value is not None and abs(value / test.bound - 1) < _SHARP for value in kept_out)
        return bool(kept_out)

    def best(self) -> list[Test]:
        """Find the best tests that the run bears out.

        Odd ones may be a part only of a condition that leaves little unexplained. One that lets passing cases in must
        hold for every failure, since it is no ground to split them.
        """
        is_plain = np.array([not test.is_odd for test in self.tests], bool)
        chosen = self._best_among(np.ones_like(is_plain))
        if min(self._shares(chosen)) < _EXACT:
            chosen = self._best_among(is_plain)
        if max(self._shares(chosen)) < _EXACT:
            chosen = self._best_among(is_plain & self._for_all())
        if self._shares(chosen)[1] < _VAGUE:
            chosen = self._shown_to_matter(chosen, is_vague=True)
        return [self.tests[i] for i in chosen]

    def _shares(self, chosen: Sequence[int]) -> tuple[float, float]:
        """In the run: the share of the failures that meet these tests, and of the cases that meet them which fail."""
        inside, failing = self._inside(chosen) & (self.part >= 2), self.part == 2
        both = int((inside & failing).sum())
        return both / max(int(failing.sum()), 1), both / max(int(inside.sum()), 1)

    def _for_all(self) -> Array:
        return np.asarray(self.rows[:, self.part % 2 == 0].all(axis=1))

    def _best_among(self, among: Array) -> Sequence[int]:
        """Search twice. A test that leaves some failures out gains much at first, and may crowd out the right ones."""
        found = self._beam(np.flatnonzero(among & self._for_all())) | self._beam(np.flatnonzero(among))
        return self._shown_to_matter(min(found, key=found.__getitem__))

    def _beam(self, among: Array) -> dict[tuple[int, ...], float]:
        """Add one test at a time. Give the best sets of them, each with its cost in bits."""
        costs, rows = np.array([_TEST_BITS + test.cost for test in self.tests]), self.rows[among].astype(np.float32)
        beam: dict[tuple[int, ...], float] = {(): float(self._bits(self.weights.sum(axis=0)))}
        for size in range(_MOST_TESTS):
            for chosen in [each for each in beam if len(each) == size]:
                inside = rows @ (self.weights * self._inside(chosen)[:, None])
                bits = self._bits(inside) + costs[among] + costs[list(chosen)].sum()
                better = (i for i in np.argsort(bits, kind="stable")[:_BEAM] if bits[i] < beam[chosen])
                beam |= {tuple(sorted((*chosen, int(among[i])))): float(bits[i]) for i in better}
            beam = dict(sorted(beam.items(), key=lambda pair: pair[1])[:_BEAM])
        return beam

    def _inside(self, chosen: Sequence[int]) -> Array:
        return np.asarray(self.rows[list(chosen)].all(axis=0))

    def _bits(self, inside: Array) -> Floats:
        """What it takes to say which cases fail, among those that meet a condition and among the others."""
        total = self.weights.sum(axis=0)
        is_inverted = inside[..., 0] * total[1] < inside[..., 1] * total[0]
        return np.where(is_inverted, np.inf, _entropy(inside) + _entropy(total - inside))

    def _shown_to_matter(self, chosen: Sequence[int], *, is_vague: bool = False) -> Sequence[int]:
        """Drop a test unless it alone keeps out a passing experiment, and many of the run's passing cases.

        The run is enough where no experiment could tell. An experiment is enough for a plain fact, unless the
        condition is vague or the bound lies far from the smallest case: there, a fault often only ceases to show.
        """
        for i in sorted(chosen, key=lambda i: -self.tests[i].cost):
            test, others = self.tests[i], [other for other in chosen if other != i]
            is_far = test.relation == "≤" or (test.relation == "≥" and test.value(self.cases[0]) > 1.01 * test.bound)
            let_in, is_fixed = self._inside(others), self.is_fixed[test.subject]
            by_experiment = not self.rows[i][let_in & (self.part == 1)].all()
            by_run = (~self.rows[i][let_in & (self.part == 3)]).sum() > _LEAST_KEPT_OUT * (
                let_in & (self.part == 3)
            ).sum()
            if not (by_run if is_fixed else by_experiment and (by_run or not (is_far or is_vague or test.is_odd))):
                chosen = others
        return chosen


def _entropy(counts: Array) -> Floats:
    """In bits, of so many failing and passing cases along the last axis."""
    counts = np.maximum(counts.astype(np.float64), 1e-9)
    return np.asarray((counts * np.log2(counts.sum(axis=-1, keepdims=True) / counts)).sum(axis=-1))


def nearest_passes(tests: Sequence[Test], passing: Sequence[Facts]) -> list[str]:
    """For each threshold, say the nearest value at which an experiment passed that meets the other tests."""
    found = []
    for test in (test for test in tests if test.relation in "≥≤"):
        others = [other for other in tests if other is not test]
        values: list[Any] = [test.value(each) for each in passing if meets(others, each) and not test.holds(each)]
        if values := [value for value in values if value is not None and value == value]:
            nearest = min(values, key=lambda value: abs(value - test.bound))
            words = shown(nearest) if len(tests) == 1 else f"{test.subject.name} = {shown(nearest)}"
            found.append(words + _overflow(test.bound, nearest))
    return found


def _overflow(fails: float, passes: float) -> str:
    bits = _WIDTHS.get(int(min(abs(fails), 2**33))) or _WIDTHS.get(int(min(abs(passes), 2**33)))
    return f", where {bits} bits would overflow" if bits and abs(fails) - abs(passes) == 1 else ""
