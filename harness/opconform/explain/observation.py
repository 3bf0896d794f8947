"""What one case shows of a backend: which hypotheses reproduce its output, and where its errors lie."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.case import Tolerance
from opconform.explain.arithmetics import arithmetic_hypotheses, profile_hypotheses
from opconform.explain.conventions import convention_hypotheses
from opconform.explain.hypothesis import Hypothesis
from opconform.explain.regions import regions_holding
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expected
from opconform.judge.tolerance import outside
from opconform.ops.features import Feature, features
from opconform.tensor import Array

_MOST_BITS = 40.0  # that one case counts for

_WRONG_SPEC = Hypothesis(
    "the spec's stated output is not the reference's; the backend gives the reference's, in its profile's arithmetic",
    lambda case, arithmetic: [] if case.output.data is None else [(case, arithmetic)],
)


@cache
def hypotheses() -> Mapping[str, Hypothesis]:
    """By cause. Of several that fit alike, the first is named first."""
    return {
        h.cause: h for h in (_WRONG_SPEC, *convention_hypotheses(), *arithmetic_hypotheses(), *profile_hypotheses())
    }


@dataclass(frozen=True)
class Observation:
    features: Mapping[str, Feature]
    fits: Mapping[str, bool] = field(default_factory=dict)  # by cause, of the hypotheses that change this case
    bits: float = 0.0  # how unlikely a fit by chance is
    regions: Mapping[str, float] = field(default_factory=dict)  # that hold all errors, with bits likewise


def observe(
    actual: Array | None, expected: Expected, arithmetic: Arithmetic, tolerance: Tolerance | None, causes: Iterable[str]
) -> Observation:
    """`actual` is None if the backend gave no output, and `expected.values` itself if it passed."""
    facts = features(expected.case)
    if actual is None:
        return Observation(facts)
    tests = {cause: hypotheses()[cause].test(actual, expected, arithmetic, tolerance) for cause in causes}
    fits = {cause: fit for cause, fit in tests.items() if fit is not None}
    if actual is expected.values:
        return Observation(facts, fits)
    if wrong_form(actual, expected.case.output):
        return Observation(facts, fits, _MOST_BITS)
    wrong = outside(actual, expected, tolerance)
    count = int(wrong.sum())
    regions = {
        name: min(-count * math.log2(share), _MOST_BITS) for name, share in regions_holding(wrong, expected).items()
    }
    return Observation(facts, fits, min(_surprise(actual, expected, wrong), _MOST_BITS), regions)


def _surprise(actual: Array, expected: Expected, wrong: Array) -> float:
    """The bits that it takes to say which elements are wrong, and by how much."""
    count = int(wrong.sum())
    if expected.case.output.is_float:
        return log2_choose(wrong.size, count) + 10 * count
    return log2_choose(wrong.size, count) + float(np.log2(2 * np.abs(actual - expected.wide)[wrong]).sum())


def log2_choose(n: int, k: int) -> float:
    return (math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)) / math.log(2)
