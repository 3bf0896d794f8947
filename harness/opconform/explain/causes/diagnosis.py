"""From the observations of one backend on one operator to the fault that reproduces each failure.

A wrong cause is worse than none, so each kind of cause must be unlikely to fit by chance.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import TypeVar

from opconform.explain.causes.observation import Observation
from opconform.explain.causes.regions import REGIONS
from opconform.explain.causes.theory import Theory, single_faults, with_second_fault

Key = TypeVar("Key")
Failing = Mapping[Key, Observation]

_SHORTLIST = 3  # faults that one operator may have at once
_RIVALS = 3  # theories that fit alike and are followed up
_STRONG_BITS = 30.0
_REGION_SHARE = 0.95
_REGION_BITS = 10.0


@dataclass(frozen=True)
class Cause:
    theory: Theory = field(default_factory=Theory)
    rivals: tuple[Theory, ...] = ()  # that these cases do not tell from it
    behaviour: str = ""  # in words; it stands in place of a theory

    @property
    def text(self) -> str:
        return self.behaviour or self.theory.text + "".join(f" (or: {rival.text})" for rival in self.rivals)


NO_CAUSE = Cause()


def shortlist(sample: Failing[Key], elsewhere: Counter[Theory]) -> list[Theory]:
    """Choose the theories worth testing on every case, from a test of many on a few."""
    chosen: list[Theory] = []
    leaders: list[Theory] = []
    left = dict(sample)
    for _ in range(_SHORTLIST):
        counts = fit_counts(left)
        ranked = sorted(counts, key=lambda theory: (-counts[theory], -elsewhere[theory], theory.order))
        if not ranked:
            break
        chosen += [theory for theory in ranked[:_RIVALS] if counts[theory] >= 0.9 * counts[ranked[0]]]
        leaders.append(ranked[0])
        left = {key: seen for key, seen in left.items() if not seen.fits.get(ranked[0])}
    # Faults that each show alone also meet in some cases, though perhaps in none of the sample.
    singles = [theory for theory in leaders if len(theory.faults) == 1 and not theory.region]
    pairs = [pair for a, b in combinations(singles, 2) for pair in with_second_fault(a) if b.faults[0] in pair.faults]
    return list(dict.fromkeys([*chosen, *pairs]))


def refinements(op: str, sample: Failing[Key]) -> list[Theory]:
    """Propose what to try where no single fault fits: a second beside the commonest, or one in the errors' region."""
    pairs = [pair for theory, _ in fit_counts(sample).most_common(2) for pair in with_second_fault(theory)]
    region = _common_region(sample)
    return [*dict.fromkeys(pairs), *(replace(theory, region=region) for theory in single_faults(op) if region)]


def fit_counts(failing: Failing[Key]) -> Counter[Theory]:
    return Counter(theory for seen in failing.values() for theory, fits in seen.fits.items() if fits)


def diagnose(failing: Failing[Key], passing: Sequence[Observation], elsewhere: Counter[Theory]) -> dict[Key, Cause]:
    """Name the cause of each failure. `elsewhere` counts each theory's fits in all operators, and breaks ties."""
    causes: dict[Key, Cause] = {}
    left = dict(failing)
    while ranked := _credible_theories(left, passing, elsewhere, len(failing)):
        best, *rivals = ranked
        explained = {key: left.pop(key) for key in list(left) if left[key].fits.get(best)}
        causes |= dict.fromkeys(explained, Cause(best, tuple(rivals)))
    return causes


def _credible_theories(
    left: Failing[Key], passing: Sequence[Observation], elsewhere: Counter[Theory], failures: int
) -> list[Theory]:
    """Find the best theory, followed by those that are just as good."""
    merits = {
        theory: (
            -len(theory.faults),
            count,
            -sum(theory in seen.fits for seen in passing),
            not theory.region,
            elsewhere[theory],
            not theory.hypothesis.last_resort,
        )
        for theory, count in fit_counts(left).items()
        if _is_credible(theory, left, failures)
    }
    best = sorted((theory for theory in merits if merits[theory] == max(merits.values())), key=lambda t: t.order)
    return best[:1] if best and best[0].hypothesis.last_resort else best[:_RIVALS]


def _is_credible(theory: Theory, left: Failing[Key], failures: int) -> bool:
    """Say whether it fits most failures that it would affect or, as beside a second fault, many in great detail."""
    fitting = [seen for seen in left.values() if seen.fits.get(theory)]
    if theory.region and all(seen.only_zeros for seen in fitting):  # the region alone says as much
        return False
    types = {seen.dtype for seen in fitting}
    misfits = [
        seen
        for seen in left.values()
        if seen.fits.get(theory) is False and seen.dtype in types and not _fits_in_a_pair(theory, seen)
    ]
    share = len(fitting) / (len(fitting) + len(misfits))
    # The more tries, the more coincidences; and there are far more pairs and regions than single faults.
    needed = 2 + 3 * math.log2(1 + failures) + 8 * (len(theory.faults) - 1 + bool(theory.region))
    if sum(seen.bits for seen in fitting) < needed:
        return False
    # If it fits only the simplest cases, it may be what another fault comes to in those.
    is_beside_another = share >= 0.6 or sum(any(seen.fits.values()) for seen in misfits) >= len(misfits) / 2
    is_detailed = sum(seen.bits >= _STRONG_BITS for seen in fitting) >= max(3, len(fitting) / 2)
    return share >= 0.8 or (share >= 0.4 and is_beside_another and is_detailed)


def _fits_in_a_pair(theory: Theory, seen: Observation) -> bool:
    return any(fits and set(theory.faults) < set(other.faults) for other, fits in seen.fits.items())


def _common_region(left: Failing[Key]) -> str:
    """Find the tightest region that holds the errors of nearly every case."""
    evidence = {}
    for region in REGIONS:
        bits = [seen.regions[region] for seen in left.values() if region in seen.regions]
        if len(bits) >= _REGION_SHARE * len(left) and sum(bits) >= _REGION_BITS + 8 * (len(left) - len(bits)):
            evidence[region] = sum(bits)
    return max(evidence, key=evidence.__getitem__, default="")
