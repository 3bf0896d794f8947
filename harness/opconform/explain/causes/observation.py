"""What one case shows of a backend: which hypotheses reproduce its output, and where its errors lie."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from opconform import ops
from opconform.core.tensor import Array
from opconform.explain.causes.regions import regions_holding
from opconform.explain.causes.theory import Theory
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expected
from opconform.judge.standard import Standard
from opconform.judge.tolerance import error, outside

_MOST_BITS = 40.0  # that one case counts for
_SATURATED, _SATURATED_BITS = 0.8, 5.0  # such an output has little more than signs, and many faults turn the same ones


@dataclass(frozen=True)
class Observation:
    dtype: str
    fits: Mapping[Theory, bool] = field(default_factory=dict)  # of the theories that change this case
    bits: float = 0.0  # how unlikely a fit by chance is
    regions: Mapping[str, float] = field(default_factory=dict)  # that exist and hold all errors, with bits likewise
    only_zeros: bool = False  # every wrong value is 0


def observe(actual: Sequence[Array], standards: Sequence[Standard], theories: Sequence[Theory]) -> Observation:
    """Test the theories on a backend's outputs. They are the expected arrays themselves if it passed."""
    dtype = ops.main_dtype(standards[0].expected.case)
    if len(actual) != len(standards):
        return Observation(dtype)
    tests = {theory: theory.hypothesis.test(actual, standards) for theory in theories if theory.faults}
    fits = {theory: fit for theory, fit in tests.items() if fit is not None}
    pairs = list(zip(actual, standards, strict=True))
    if any(wrong_form(values, standard.expected.tensor) for values, standard in pairs):
        return Observation(dtype, fits, _MOST_BITS)
    wrong = [(values, standard.expected, _failing(values, standard)) for values, standard in pairs]
    wrong = [each for each in wrong if each[2].any()] or wrong[:1]
    names = {theory.region for theory in theories if theory.region}
    evidence = [_region_bits(failing, expected, names) for _, expected, failing in wrong]
    in_all = (name for name in evidence[0] if all(name in bits for bits in evidence))
    regions = {name: min(sum(bits[name] for bits in evidence), _MOST_BITS) for name in in_all}
    only_zeros = not any(failing.any() and values[failing].any() for values, _, failing in wrong)
    return Observation(dtype, fits, min(sum(_surprise(*each) for each in wrong), _MOST_BITS), regions, only_zeros)


def _failing(actual: Array, standard: Standard) -> Array:
    if actual is standard.expected.values:
        return np.zeros((), bool)
    return outside(actual, standard.expected, standard.tolerance)


def _region_bits(failing: Array, expected: Expected, names: Iterable[str]) -> dict[str, float]:
    shares = regions_holding(failing, expected, names)
    return {name: -int(failing.sum()) * math.log2(share) for name, share in shares.items()}


def _surprise(actual: Array, expected: Expected, failing: Array) -> float:
    """Count the bits that it takes to say which elements are wrong, and by how much."""
    if not (count := int(failing.sum())):
        return 0.0
    if expected.tensor.is_float:
        got = actual[failing].astype(np.float64)  # many faults give 0, NaN or one value throughout
        return log2_choose(failing.size, count) + 2 + 10 * len(np.unique(got[np.isfinite(got) & (got != 0)]))
    y, places = expected.tensor, log2_choose(failing.size, count)
    is_blank = not actual[failing].any() or (actual[failing] == y.zero_points[0]).all()  # as with floats
    bits = places + (2 if is_blank else float(np.log2(2 * error(actual, expected, None)[failing]).sum()))
    return min(bits, _SATURATED_BITS) if y.is_quantized and np.isin(actual, y.bounds).mean() > _SATURATED else bits


def log2_choose(n: int, k: int) -> float:
    return (math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)) / math.log(2)
