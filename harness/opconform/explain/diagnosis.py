"""From the observations of one backend on one operator to the cause of each failure.

A wrong cause is worse than none, so each kind of cause must be unlikely to fit by chance.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from opconform.explain.conditions import shared_condition
from opconform.explain.observation import Observation, hypotheses
from opconform.explain.regions import REGIONS

Key = TypeVar("Key")
Failing = Mapping[Key, Observation]

_SHORTLIST = 3  # faults that one operator may have at once
_RIVALS = 3  # hypotheses that fit alike and are followed up
_STRONG_BITS = 30.0
_REGION_SHARE = 0.95
_REGION_BITS = 10.0


@dataclass(frozen=True)
class Cause:
    hypothesis: str = ""
    rivals: tuple[str, ...] = ()  # that these cases do not tell from it
    region: str = ""
    condition: str = ""

    def text(self, status: str = "fail") -> str:
        verb = {"error": "raises an error", "crash": "crashes", "timeout": "times out"}.get(status, "fails")
        parts = [
            self.hypothesis + "".join(f" (or: {rival})" for rival in self.rivals),
            self.region and f"errors lie only {self.region}",
            self.condition and f"{verb} only when {self.condition}",
        ]
        return "; ".join(filter(None, parts))


NO_CAUSE = Cause()


def shortlist(sample: Failing[Key]) -> list[str]:
    """The hypotheses worth testing on every case, from a test of all of them on a few."""
    chosen: list[str] = []
    left = dict(sample)
    for _ in range(_SHORTLIST):
        counts = fit_counts(left)
        ranked = sorted((cause for cause in hypotheses() if counts[cause]), key=lambda cause: -counts[cause])
        if not ranked:
            break
        chosen += [cause for cause in ranked[:_RIVALS] if counts[cause] >= 0.9 * counts[ranked[0]]]
        left = {key: seen for key, seen in left.items() if not seen.fits.get(ranked[0])}
    return list(dict.fromkeys(chosen))


def fit_counts(failing: Failing[Key]) -> Counter[str]:
    return Counter(cause for seen in failing.values() for cause, fits in seen.fits.items() if fits)


def diagnose(failing: Failing[Key], passing: Sequence[Observation], elsewhere: Counter[str]) -> dict[Key, Cause]:
    """`elsewhere` counts each hypothesis's fits over all of the backend's operators, and breaks ties."""
    causes: dict[Key, Cause] = {}
    left = dict(failing)
    while ranked := _credible_hypotheses(left, passing, elsewhere, len(failing)):
        best, *rivals = ranked
        explained = {key: left.pop(key) for key in list(left) if left[key].fits.get(best)}
        # Cases that it would have failed, and that passed, point to a special path.
        condition = _condition(explained, [seen for seen in passing if best in seen.fits])
        causes |= dict.fromkeys(explained, Cause(best, tuple(rivals), condition=condition))
    if region := _common_region(left):
        left = {key: seen for key, seen in left.items() if region in seen.regions}
    if (cause := Cause(region=region, condition=_condition(left, passing))) != NO_CAUSE:
        causes |= dict.fromkeys(left, cause)
    return causes


def _credible_hypotheses(
    left: Failing[Key], passing: Sequence[Observation], elsewhere: Counter[str], failures: int
) -> list[str]:
    """The best hypothesis, followed by those that are just as good."""
    counts = fit_counts(left)
    merits = {
        cause: (
            counts[cause],
            -sum(cause in seen.fits for seen in passing),
            elsewhere[cause],
            not hypothesis.last_resort,
        )
        for cause, hypothesis in hypotheses().items()
        if counts[cause] and _is_credible(cause, left, failures)
    }
    best = [cause for cause, merit in merits.items() if merit == max(merits.values())]
    return best[:1] if best and hypotheses()[best[0]].last_resort else best[:_RIVALS]


def _is_credible(cause: str, left: Failing[Key], failures: int) -> bool:
    """It must fit most failures that it would affect; or, as beside a second fault, many of them in great detail."""
    fitting = [seen for seen in left.values() if seen.fits.get(cause)]
    types = {seen.features["dtype"] for seen in fitting}
    share = len(fitting) / sum(cause in seen.fits and seen.features["dtype"] in types for seen in left.values())
    if sum(seen.bits for seen in fitting) < 2 + 3 * math.log2(1 + failures):  # the more tries, the more coincidences
        return False
    return share >= 0.8 or (
        share >= 0.4 and sum(seen.bits >= _STRONG_BITS for seen in fitting) >= max(3, len(fitting) / 2)
    )


def _common_region(left: Failing[Key]) -> str:
    """The tightest region that holds the errors of nearly every case."""
    evidence = {}
    for region in REGIONS:
        bits = [seen.regions[region] for seen in left.values() if region in seen.regions]
        if len(bits) >= _REGION_SHARE * len(left) and sum(bits) >= _REGION_BITS + 8 * (len(left) - len(bits)):
            evidence[region] = sum(bits)
    return max(evidence, key=evidence.__getitem__, default="")


def _condition(failing: Failing[Key], passing: Sequence[Observation]) -> str:
    features = [seen.features for seen in failing.values()]
    return (features and shared_condition(features, [seen.features for seen in passing])) or ""
