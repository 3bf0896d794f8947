"""The cases that reached something new in a C backend, and the choice of which to mutate next."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from opconform.fuzz.feedback import Comparison, Features, Outcome
from opconform.generate.mutate import Goal, Seed

Mutation = tuple[Seed, Goal | None]

_FIRST_TRIES = {Outcome.EQUAL: 8, Outcome.LESS: 2, Outcome.GREATER: 2}  # chance seldom makes two numbers equal
_WITNESSES = 4


@dataclass
class _Target:
    """An outcome that a comparison has not had yet."""

    key: int
    outcome: Outcome
    witnesses: deque[tuple[Seed, Comparison]] = field(default_factory=lambda: deque(maxlen=_WITNESSES))
    tries: int = 0


class Corpus:
    """It holds the smallest case for each feature, so it grows with the kernels' code and not with time."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._smallest: dict[int, tuple[Seed, Features]] = {}  # by feature
        self._by_operator: defaultdict[str, list[Seed]] = defaultdict(list)
        self._edges: Counter[str] = Counter()  # by the operator that reached them first
        self._targets: dict[int, _Target] = {}
        self._fresh: deque[_Target] = deque()
        self._tried: deque[_Target] = deque()

    @property
    def edges(self) -> int:
        return self._edges.total()

    def add(self, seed: Seed, features: Features) -> None:
        self._edges[seed.op] += sum(edge not in self._smallest for edge in features.edges)
        known = self._smallest
        better = [key for key in features.keys.tolist() if key not in known or seed.elements < known[key][0].elements]
        if not better:
            return
        known.update(dict.fromkeys(better, (seed, features)))
        self._by_operator[seed.op].append(seed)
        for comparison in features.comparisons():
            for outcome in (outcome for outcome in _FIRST_TRIES if comparison.site + outcome not in known):
                self._target(comparison.site + outcome, outcome).witnesses.append((seed, comparison))

    def mutations(self, count: int) -> Iterator[Mutation]:
        """Choose about so many. New targets come first, and the rest goes to old ones and to chance."""
        for _ in range(count if self._by_operator else 0):
            chance = self._random.random()
            queue = self._fresh if self._fresh and chance < 0.7 else self._tried if chance > 0.4 else deque()
            yield self._aimed(queue) or (self._any_seed(), None)

    def covering(self, reached: set[int]) -> list[Seed]:
        """Choose few and small cases that have all the edges beyond these."""
        owners = {id(own): (seed, own) for key, (seed, own) in self._smallest.items() if key not in reached}
        left = [(seed, set(own.edges) - reached) for seed, own in owners.values()]
        chosen = []
        while left := [(seed, edges) for seed, edges in left if edges]:
            best, covered = max(left, key=lambda pair: len(pair[1]) / (pair[0].elements + 200))
            chosen.append(best)
            left = [(seed, edges - covered) for seed, edges in left]
        return chosen

    def _target(self, key: int, outcome: Outcome) -> _Target:
        if key not in self._targets:
            self._targets[key] = _Target(key, outcome)
            self._fresh.append(self._targets[key])
        return self._targets[key]

    def _aimed(self, queue: deque[_Target]) -> Mutation | None:
        while queue:
            target = queue.pop() if queue is self._fresh else queue.popleft()  # the newest lies deepest
            if target.key in self._smallest:
                continue
            target.tries += 1
            (self._fresh if target.tries < _FIRST_TRIES[target.outcome] else self._tried).append(target)
            seed, comparison = self._random.choice(target.witnesses)
            return seed, self._random.choice(comparison.goals(target.outcome))
        return None

    def _any_seed(self) -> Seed:
        """An operator's share follows its code, so those that the kernels decline get next to none."""
        operators = list(self._by_operator)
        (op,) = self._random.choices(operators, [self._edges[op] + 0.1 for op in operators])
        return min(self._random.choices(self._by_operator[op], k=2), key=lambda seed: seed.elements)  # it is quicker
