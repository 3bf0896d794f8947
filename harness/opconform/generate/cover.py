"""Covering arrays: few rows in which every combination of values of any `strength` axes occurs.

Axes and values are indices here. A partial row maps some axes to their values.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from operator import itemgetter
from typing import TypeVar

Row = tuple[int, ...]
Partial = dict[int, int]
Item = TypeVar("Item")

_TRIES = 300  # to complete a combination at random, before it counts as invalid
_GRAFTS = 16  # rows of each of its values that a combination is then tried in
_CANDIDATES = 8  # values of an axis that one greedy step weighs


def combination_count(sizes: Sequence[int], strength: int) -> int:
    """How many combinations there are to cover. It bounds both the rows and the work."""
    counts = [1] + [0] * strength  # of 0, 1, 2... axes
    for size in sizes:
        for chosen in range(strength, 0, -1):
            counts[chosen] += counts[chosen - 1] * size
    return counts[strength]


class _Group:
    """Some axes, and the combinations of their values that no row holds yet."""

    def __init__(self, axes: tuple[int, ...], sizes: Sequence[int]) -> None:
        self.axes = frozenset(axes)
        self.missing = set(product(*(range(sizes[axis]) for axis in axes)))
        self.values_in: Callable[[Row | Partial], Row] = (
            itemgetter(*axes) if len(axes) > 1 else lambda row: (row[axes[0]],)
        )

    def partial(self, values: Row) -> Partial:
        return dict(zip(sorted(self.axes), values, strict=True))


class Cover:
    """Greedy and seeded, so that the same matrix gives the same rows everywhere."""

    def __init__(
        self, sizes: Sequence[int], strength: int, excluded: Callable[[Partial], bool], valid: Callable[[Row], bool]
    ) -> None:
        self._sizes, self._excluded, self._valid = sizes, excluded, valid
        self._random = random.Random(0)  # Python keeps `random()` stable, and no other method
        self._completions: dict[tuple[tuple[int, int], ...], Row | None] = {}
        groups = sorted(combinations(range(len(sizes)), strength), key=lambda axes: -math.prod(sizes[a] for a in axes))
        self._groups = [_Group(axes, sizes) for axes in groups]
        self._groups_with = [[group for group in self._groups if axis in group.axes] for axis in range(len(sizes))]
        self._unplaced: list[Partial] = []

    @property
    def invalid(self) -> int:
        """How many combinations no row holds, other than those that are excluded."""
        return len(self._unplaced)

    def rows(self) -> list[Row]:
        rows = list(self._drawn())
        return rows + list(self._grafted(rows))

    def _drawn(self) -> Iterator[Row]:
        for group in self._groups:
            for values in self._shuffled(sorted(group.missing)):
                if values in group.missing and not self._excluded(partial := group.partial(values)):
                    if row := self._greedy(partial) or self._any_completion(partial):
                        for other in self._groups:
                            other.missing.discard(other.values_in(row))
                        yield row
                    else:
                        self._unplaced.append(partial)
                group.missing.discard(values)

    def _grafted(self, rows: Sequence[Row]) -> Iterator[Row]:
        """Where valid rows are rare, chance misses some. Try what is left in rows that hold a part of it already."""
        rows_with: dict[tuple[int, int], list[Row]] = defaultdict(list)
        for row in rows:
            for value in enumerate(row):
                rows_with[value].append(row)
        before = None
        while before != len(self._unplaced):
            before, waiting, self._unplaced = len(self._unplaced), self._unplaced, []
            for partial in waiting:
                hosts = [rows_with[value] for value in partial.items()]
                if any(all(row[a] == partial[a] for a in partial) for row in min(hosts, key=len)):
                    continue
                grafts = (dict(enumerate(row)) | partial for host in hosts for row in host[:_GRAFTS])
                allowed = (tuple(graft.values()) for graft in grafts if not self._excluded(graft))
                if found := next(filter(self._valid, allowed), None):
                    for value in enumerate(found):
                        rows_with[value].append(found)
                    yield found
                else:
                    self._unplaced.append(partial)

    def _greedy(self, start: Partial) -> Row | None:
        """Give each free axis the value that covers most of what is missing."""
        partial = dict(start)
        for axis in self._shuffled([a for a in range(len(self._sizes)) if a not in start]):
            size, first = self._sizes[axis], self._below(self._sizes[axis])
            partial[axis] = first
            groups = [group for group in self._groups_with[axis] if group.missing and group.axes <= partial.keys()]
            gains = {}
            for value in ((first + step) % size for step in range(min(size, _CANDIDATES))):
                partial[axis] = value
                if not self._excluded(partial):
                    gains[value] = sum([group.values_in(partial) in group.missing for group in groups])
            if not gains:
                return None
            partial[axis] = max(gains, key=gains.__getitem__)
        row = tuple(partial[a] for a in range(len(self._sizes)))
        return row if self._valid(row) else None

    def _any_completion(self, partial: Partial) -> Row | None:
        """A valid row with these values. Remembering the parts that have none spares most searches."""
        key = tuple(sorted(partial.items()))
        if key not in self._completions:
            parts = combinations(key, len(key) - 1) if len(key) > 1 else ()
            rows = self._candidates(partial) if all(self._any_completion(dict(part)) for part in parts) else ()
            allowed = (row for row in rows if not self._excluded(dict(enumerate(row))) and self._valid(row))
            self._completions[key] = next(allowed, None)
        return self._completions[key]

    def _candidates(self, partial: Partial) -> Iterator[Row]:
        choices = [[partial[a]] if a in partial else range(size) for a, size in enumerate(self._sizes)]
        if math.prod(map(len, choices)) <= _TRIES:
            return iter(self._shuffled(list(product(*choices))))
        return (tuple(values[self._below(len(values))] for values in choices) for _ in range(_TRIES))

    def _below(self, limit: int) -> int:
        return int(self._random.random() * limit)

    def _shuffled(self, items: list[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random.random())
