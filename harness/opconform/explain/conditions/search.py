"""Finding the tests that tell failing cases from passing ones.

The best ones make the outcomes cheapest to write down, themselves included: with enough facts to choose from, some
conjunction fits any handful of cases by chance. Each must also have the `support` of the cases that break it alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from opconform.core.tensor import Array, Floats
from opconform.explain.conditions.facts import Facts, Source
from opconform.explain.conditions.outcomes import Evidence, Outcomes
from opconform.explain.conditions.support import Support
from opconform.explain.conditions.tests import Test, meets, tests_of
from opconform.sequences import evenly

_MOST_TESTS = 7
_BEAM = 12
_TEST_BITS = 7.0  # to name one fact among the others
_PASS_BITS = 3.0  # for each pass that is let in by a condition which is there to be enough
_EXPERIMENTS = 200  # so many weigh as much as the run's cases do; fewer weigh more, up to three times
_SAMPLE = 250  # of the run's failing cases, and of its passing ones
_ROUNDS = 4
_OTHER_VALUES = 12  # of a fact, each of which a test may be stretched to admit


class Found(NamedTuple):
    tests: Sequence[Test]
    doubtful: Sequence[Test]  # they would fit, but too few cases bear them out or tell them from the others


def find_tests(evidence: Evidence, anchor: Facts | None = None) -> Found:
    """Find tests that every failure meets. With an `anchor`, that one failure must, and others may be left out."""
    run = evidence.run
    failing, passing = evenly(run.failing, _SAMPLE), evenly(run.passing, _SAMPLE)
    for _ in range(_ROUNDS):  # each adds the cases of the run that speak against the last tests
        found = _Table(replace(evidence, run=Outcomes(failing, passing)), anchor).best()
        known = {*failing, *passing}
        left_out = [] if anchor else [f for f in run.failing if f not in known and not meets(found.tests, f)]
        let_in = [each for each in run.passing if each not in known and meets(found.tests, each)]
        if not left_out and len(let_in) in (0, len(run.passing) - len(passing)):
            break
        failing, passing = failing + evenly(left_out, _SAMPLE // 2), passing + evenly(let_in, _SAMPLE // 2)
    tests = [test for test in found.tests if anchor or all(map(test.holds, left_out))]
    return Found(sorted(tests, key=lambda test: (test.subject.cost, test.text)), found.doubtful)


class _Table:
    """Which cases meet which tests."""

    def __init__(self, evidence: Evidence, anchor: Facts | None) -> None:
        run, experiments = evidence.run, evidence.experiments
        parts = (experiments.failing, experiments.passing, run.failing, run.passing)
        self.evidence, self.anchor, self.cases = evidence, anchor, [each for part in parts for each in part]
        self.fails = np.repeat([True, False, True, False], [len(part) for part in parts])
        weight = np.clip(_EXPERIMENTS / max(len(experiments), 1), 1, 3)
        weights = np.repeat([weight, 1], [len(experiments), len(run)])
        self.weights = np.stack([weights * self.fails, weights * ~self.fails], axis=1).astype(np.float32)
        alike = defaultdict(list)
        for test, row in (each for source in evidence.sources for each in self._rows(source)):
            alike[row.tobytes()].append(test)
        self.alike = [sorted(tests, key=lambda test: test.cost) for tests in alike.values()]
        self.tests = [cheapest for cheapest, *_ in self.alike]
        self.rows = np.frombuffer(b"".join(alike), bool).reshape(-1, len(self.cases))

    def _rows(self, source: Source) -> Iterator[tuple[Test, Array]]:
        known = [each.of(source) for each in self.cases]
        for subject, own in (self.anchor or self.cases[0]).of(source).items():
            numbers: dict[Any, int] = {}
            codes = np.array([numbers.setdefault(each.get(subject), len(numbers)) for each in known])
            values = list(numbers)
            failing = {values[code] for code in np.unique(codes[self.fails])}
            if len(values) == 1 or (None in failing and not self.anchor):
                continue
            failing -= {None}
            nearby = evenly(sorted(failing, key=str), _OTHER_VALUES) if self.anchor else []
            wanted = [failing, *({own, other} for other in nearby), *([{own}] if self.anchor else [])]
            for test in tests_of(source, subject, wanted, set(values) - {None}):
                if test.admits(own) and (not test.is_odd or all(map(test.admits, failing))):
                    yield test, np.array([test.admits(value) for value in values])[codes]

    def best(self) -> Found:
        """Search again without the tests that are not borne out. Without experiments, none could be."""
        allowed, doubtful = np.ones(len(self.tests), bool), list[int]()
        for _ in range(_ROUNDS):
            chosen = self._cheapest(np.flatnonzero(allowed))
            weak = [i for i in chosen if self.evidence.experiments and not self._is_borne_out(i, chosen)]
            if not weak:
                break
            allowed[weak] = False
            doubtful += weak
        while weak := [i for i in chosen if weak and not self._is_borne_out(i, chosen)]:
            chosen.remove(max(weak, key=lambda i: self.tests[i].cost))
        rivals = [rival for i in chosen if self.tests[i].names_a_number for rival in self.alike[i][1:2]]
        return Found([self.tests[i] for i in chosen], [*(self.tests[i] for i in doubtful[:3]), *rivals])

    def _cheapest(self, among: Array) -> list[int]:
        """Search twice. A test that leaves some failures out gains much at first, and may crowd out the right ones."""
        for_all = among[self.rows[among][:, self.fails].all(axis=1)]
        found = self._beam(for_all) | (self._beam(among) if self.anchor else {})
        return list(min(found, key=found.__getitem__))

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
        passes = _PASS_BITS * inside[..., 1] if self.anchor else 0
        return np.where(is_inverted, np.inf, _entropy(inside) + _entropy(total - inside) + passes)

    def _is_borne_out(self, i: int, chosen: Sequence[int]) -> bool:
        let_in = self._inside([other for other in chosen if other != i])
        inside, outside = (self._evidence_of(let_in & side) for side in (self.rows[i], ~self.rows[i]))
        return Support(self.tests[i], inside, outside).bears_it_out(len(self.evidence.experiments))

    def _evidence_of(self, mask: Array) -> Evidence:
        return self.evidence.where(set(compress(self.cases, mask)).__contains__)


def _entropy(counts: Array) -> Floats:
    """In bits, of so many failing and passing cases along the last axis."""
    counts = np.maximum(counts.astype(np.float64), 1e-9)
    return np.asarray((counts * np.log2(counts.sum(axis=-1, keepdims=True) / counts)).sum(axis=-1))
