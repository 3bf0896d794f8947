"""What one case shows of a backend: which hypotheses reproduce its output, and where its errors lie."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Tolerance
from opconform.core.tensor import Array
from opconform.explain.causes.regions import regions_holding
from opconform.explain.causes.theory import Theory
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expected
from opconform.judge.tolerance import outside
from opconform.ops.features import Feature, features

_MOST_BITS = 40.0  # that one case counts for


@dataclass(frozen=True)
class Observation:
    features: Mapping[str, Feature]
    fits: Mapping[Theory, bool] = field(default_factory=dict)  # of the theories that change this case
    bits: float = 0.0  # how unlikely a fit by chance is
    regions: Mapping[str, float] = field(default_factory=dict)  # that exist and hold all errors, with bits likewise


def observe(
    actual: Array | None,
    expected: Expected,
    arithmetic: Arithmetic,
    tolerance: Tolerance | None,
    theories: Sequence[Theory],
) -> Observation:
    """`actual` is None if the backend gave no output, and `expected.values` itself if it passed."""
    facts = features(expected.case)
    if "kernel_height" in facts and "kernel_depth" not in facts:  # special paths are written for a whole kernel shape
        facts["kernel_shape"] = f"{facts['kernel_height']}×{facts['kernel_width']}"
    if actual is None:
        return Observation(facts)
    tests = {t: t.hypothesis.test(actual, expected, arithmetic, tolerance) for t in theories if t.faults}
    fits = {theory: fit for theory, fit in tests.items() if fit is not None}
    if wrong_form(actual, expected.case.output):
        return Observation(facts, fits, _MOST_BITS)
    wrong = np.zeros((), bool) if actual is expected.values else outside(actual, expected, tolerance)
    count = int(wrong.sum())
    shares = regions_holding(wrong, expected, {theory.region for theory in theories if theory.region})
    regions = {name: min(-count * math.log2(share), _MOST_BITS) for name, share in shares.items()}
    return Observation(facts, fits, min(_surprise(actual, expected, wrong), _MOST_BITS) if count else 0.0, regions)


def _surprise(actual: Array, expected: Expected, wrong: Array) -> float:
    """The bits that it takes to say which elements are wrong, and by how much."""
    count = int(wrong.sum())
    if expected.case.output.is_float:
        return log2_choose(wrong.size, count) + 10 * count
    return log2_choose(wrong.size, count) + float(np.log2(2 * np.abs(actual - expected.wide)[wrong]).sum())


def log2_choose(n: int, k: int) -> float:
    return (math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)) / math.log(2)
