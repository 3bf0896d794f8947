"""Choosing the cases that meet the most pairs of traits which no earlier case has."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.ops.base import REQUIRED
from opconform.ops.describe import stated_attributes
from tools.gaps.candidates import how_common
from tools.gaps.traits import Trait

_ANY = 99
# A fast path needs all else plain. So a pair counts again among the cases that set at most so many attributes.
_WEIGHT_BY_MOST_ATTRIBUTES = {0: 1.0, 1: 0.6, 2: 0.4, _ANY: 1.0}
_ALONE = 0.4  # the weight of a trait that no case has at all, in least gains


class Described(NamedTuple):
    case: Case
    traits: frozenset[Trait]


def cover(
    candidates: Sequence[Described], known: Sequence[Described], least_gain: float, accepts: Callable[[int], bool]
) -> Iterator[int]:
    """Yield the places of the candidates that add most to the `known` cases, until none adds `least_gain`.

    Each type has kernels of its own, and so is covered by itself.
    """
    by_dtype = defaultdict(list)
    for place, each in enumerate(candidates):
        by_dtype[ops.main_dtype(each.case)].append(place)
    least_gain *= _wordiness(candidates)
    for dtype, places in sorted(by_dtype.items()):
        of_dtype = [each for each in known if ops.main_dtype(each.case) == dtype]
        pairs = _Pairs([candidates[place] for place in places], of_dtype, _ALONE * least_gain)
        while pairs.gains[best := int(pairs.gains.argmax())] * how_common(dtype) >= least_gain:
            if accepts(places[best]):
                pairs.close(best)
                yield places[best]
            pairs.gains[best] = 0


def _wordiness(candidates: Sequence[Described]) -> float:
    """An operator with many inputs has many facts that say the same. Its axes tell better how many paths it has."""
    op = ops.operator(candidates[0].case.op)
    weight = np.mean([sum(2.0**-trait.cost for trait in each.traits) for each in candidates])
    return float(weight**2 / (1 + len(op.attributes) + len(op.axes) + len(op.operand_axes())))


class _Pairs:
    """The pairs that no case has yet, each weighted by how likely a fault is to need it."""

    def __init__(self, candidates: Sequence[Described], known: Sequence[Described], alone: float) -> None:
        traits = sorted(frozenset().union(*(each.traits for each in candidates)))
        weights = np.array([2.0**-trait.cost for trait in traits], np.float32)
        self._has, self._attributes = _table(candidates, traits), _attribute_counts(candidates)
        known_has, known_attributes = _table(known, traits), _attribute_counts(known)
        self._open = {}
        for most, weight in _WEIGHT_BY_MOST_ATTRIBUTES.items():
            met = known_has[known_attributes <= most]
            pairs = weight * np.outer(weights, weights) + np.diag(weights) * alone * (most == _ANY)
            self._open[most] = pairs * (met.T @ met == 0)
        self.gains = sum(self._met(most, np.arange(len(traits))) for most in self._open) + np.zeros(len(candidates))

    def close(self, chosen: int) -> None:
        traits = np.flatnonzero(self._has[chosen])
        for most in (most for most in self._open if self._attributes[chosen] <= most):
            self.gains -= self._met(most, traits)
            self._open[most][np.ix_(traits, traits)] = 0

    def _met(self, most: int, traits: Array) -> Array:
        """Add up, for each candidate, the open pairs of these traits that it has."""
        has, pairs = self._has[:, traits], self._open[most][np.ix_(traits, traits)]
        return np.asarray((has @ pairs * has).sum(axis=1) * (self._attributes <= most))


def _table(cases: Sequence[Described], traits: Sequence[Trait]) -> Array:
    places = {trait: place for place, trait in enumerate(traits)}
    table = np.zeros((len(cases), len(traits)), np.float32)
    for row, each in zip(table, cases, strict=True):
        row[[places[trait] for trait in each.traits if trait in places]] = 1
    return table


def _attribute_counts(cases: Sequence[Described]) -> Array:
    def count(case: Case) -> int:
        return sum(ops.operator(case.op).attributes[name].default is not REQUIRED for name in stated_attributes(case))

    return np.array([count(each.case) for each in cases])
