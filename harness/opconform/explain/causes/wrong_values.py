"""What the wrong outputs of a group have in common, such as being all zeros, or being slightly off."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from opconform import ops
from opconform.core.dtypes import widen
from opconform.core.tensor import Array
from opconform.explain.causes.input_ranges import InputRanges
from opconform.explain.causes.regions import BY_VALUE, FURTHER_PLACES, REGIONS, regions_holding
from opconform.explain.conditions.tests import rounded
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expected
from opconform.judge.standard import Standard
from opconform.judge.tolerance import ordinal, outside
from opconform.ops.via_float import in_steps

_LEAST_VALUES = 5
_FEW_STEPS = 32
_REGION_BITS = 10.0
_BITS_PER_VALUE, _FILLED = 0.6, 0.7
_SLIGHT = 0.02  # of 1 plus a float's magnitude, or of an integer type's range
_LEAST_ATOL, _LEAST_RTOL = 1e-6, 1e-5  # a set tolerance replaces the derived bound, so it must cover that too


class Likeness:
    """Takes wrong outputs, and keeps what holds for every one."""

    def __init__(self, *, with_regions: bool) -> None:
        self._looks: dict[str, int] | None = None  # with how many values bear each out
        self._regions = dict.fromkeys((*REGIONS, *FURTHER_PLACES, *BY_VALUE) if with_regions else (), 0.0)  # bits
        self._inside = Counter[str]()  # the elements of each region
        self._values = 0
        self.inputs = InputRanges()

    @property
    def is_ruled_out(self) -> bool:
        return self._looks == {} and not self._regions and not self.inputs.are_known

    def add(self, outputs: Sequence[Array], standards: Sequence[Standard]) -> None:
        if len(outputs) != len(standards):
            self._looks, self._regions = {}, {}
        for actual, standard in zip(outputs, standards, strict=False):
            expected = standard.expected
            if wrong_form(actual, expected.tensor):
                part = "dtype" if actual.dtype != expected.values.dtype else "shape"
                self._keep({f"the output has the wrong {part}": _LEAST_VALUES}, {}, 0)
            elif (wrong := outside(actual, expected, standard.tolerance)).any():
                count = int(wrong.sum())
                with np.errstate(all="ignore"):
                    looks = {look: count for look, holds in _looks(widen(actual), expected, wrong) if holds}
                    looks |= _shifts(widen(actual), expected, wrong)
                self._keep(looks, shares := regions_holding(wrong, expected, self._regions), count)
                self.inputs.add(expected, wrong)
                self._inside.update({name: round(share * wrong.size) for name, share in shares.items()})

    def _keep(self, looks: dict[str, int], shares: dict[str, float], count: int) -> None:
        before = dict.fromkeys(looks, 0) if self._looks is None else self._looks
        self._looks = {look: values + looks[look] for look, values in before.items() if look in looks}
        self._regions = {name: self._regions[name] - min(count * math.log2(s), 0) for name, s in shares.items()}
        self._values += count

    def phrases(self) -> Iterator[str]:
        yield from islice((look for look, values in (self._looks or {}).items() if values >= _LEAST_VALUES), 1)
        places = [*filter(self._is_no_accident, REGIONS), *filter(self._is_telling, FURTHER_PLACES)]
        by_value = list(filter(self._is_telling, BY_VALUE))
        if best := [max(among, key=self._regions.__getitem__) for among in (places, by_value) if among]:
            yield f"errors lie only {', and '.join(best)}"

    def _is_no_accident(self, region: str) -> bool:
        return self._regions.get(region, 0) >= _REGION_BITS

    def _is_telling(self, region: str) -> bool:
        """Whether it is a small part of the outputs or, if not, is wrong nearly throughout."""
        bits = self._regions.get(region, 0)
        is_filled = self._values >= _FILLED * self._inside[region]
        return bits >= max(2 * _REGION_BITS, _BITS_PER_VALUE * self._values / (4 if is_filled else 1))


def all_zeros(outputs: Sequence[Array]) -> Iterator[str]:
    """Say so if these wrong outputs are. That needs no expected values, which cost a run to work out again."""
    numbers = [each for each in outputs if each.dtype != bool]
    if sum(each.size for each in numbers) >= _LEAST_VALUES and not any(widen(each).any() for each in outputs):
        yield "the output is all zeros, as if it were not written"


def _looks(actual: Array, expected: Expected, wrong: Array) -> Iterator[tuple[str, object]]:
    """The most telling comes first."""
    y, x, right = expected.tensor, expected.case.inputs[0], widen(expected.values)
    got, wanted = actual[wrong], right[wrong]
    if y.type.kind == "bool":
        yield from ((f"it gives {truth} where {not truth} is right", (got == truth).all()) for truth in (True, False))
        return
    yield "the output is all the zero point", y.is_quantized and (actual == y.zero_points[0]).all()
    yield "the output is the input, unchanged", x.size == y.size and np.array_equal(actual.ravel(), x.wide.ravel())
    yield "the wrong values are NaN", np.isnan(got).all()
    yield "the wrong values are infinite", np.isinf(got).all()
    yield "the wrong values are NaN or infinite", not np.isfinite(got).any()
    yield "the wrong values are 0", not got.any()
    yield "the wrong values are 0 or NaN", not np.nan_to_num(got, posinf=1, neginf=1).any()
    yield "the wrong values are the zero point", y.is_quantized and (got == y.zero_points[0]).all()
    yield "NaN is lost", np.isnan(wanted).all()
    yield "the wrong values have the wrong sign", (got == -wanted).all()
    yield "the right values are in the wrong places", np.array_equal(np.sort(got), np.sort(wanted), equal_nan=True)
    is_copied = y.is_float and len(np.unique(got)) > 1 and np.isin(got, right).all()
    yield "the wrong values are the right ones of other elements", is_copied
    yield "the wrong values are the type's least", (got == y.bounds[0]).all()
    yield "the wrong values are the type's greatest", (got == y.bounds[1]).all()
    yield "the wrong values are the ends of the type", np.isin(got, y.bounds).all()
    yield f"the wrong values are all {float(got[0]):.3g}", (got == got[0]).all()
    for bits in (bits for bits in (32, 16, 8) if not y.is_float and bits < y.type.bits):
        is_congruent = not ((got - wanted) % 2**bits).any()
        yield f"results are cut to {bits} bits", is_congruent and (np.abs(got) < 2**bits).all()
        yield f"the wrong values are off by multiples of 2^{bits}", is_congruent
    steps = ordinal(got.astype(y.dtype)) - ordinal(wanted.astype(y.dtype)) if y.is_float else got - wanted
    is_at_ties = (np.abs(steps) == 1).all() and _are_ties(expected, wrong)
    yield "the wrong values are one step off, and only at ties", is_at_ties
    yield "the wrong values are one step too high", (steps == 1).all()
    yield "the wrong values are one step too low", (steps == -1).all()
    yield "the wrong values are one step nearer to zero, as if cut off", (steps == -np.sign(wanted)).all()
    yield "the wrong values are one step further from zero", (steps == np.sign(wanted)).all()
    if y.is_float:
        largest = np.abs(right).max(where=np.isfinite(right), initial=0)
        is_slight = (np.abs(got - wanted) <= _FEW_STEPS * y.type.epsilon * largest).all()
        yield "precision is lost: the errors are slight beside the largest result", is_slight
    if not y.is_float and y.type.bits > 16:
        yield "results are rounded as float32 rounds them", np.allclose(got, wanted, 2.0**-22, 0)


def _are_ties(expected: Expected, elements: Array) -> bool:
    """Whether the real results there lie halfway between two steps, as far as float32 can tell."""
    if expected.position or not expected.tensor.is_quantized or (floats := ops.in_floats(expected.case)) is None:
        return False
    steps, slack = in_steps(ops.wide_reference(floats), expected.tensor)
    return bool((np.abs(steps % 1 - 0.5) <= 4 * slack)[elements].all())


def _shifts(actual: Array, expected: Expected, wrong: Array) -> dict[str, int]:
    """Find whether floats are off by one factor or one amount. The first value fits any, and so does not count."""
    if not expected.tensor.is_float:
        return {}
    got, wanted = actual[wrong], expected.wide[wrong]
    noise = _FEW_STEPS * expected.tensor.type.epsilon * np.abs(np.concatenate([got, wanted])).max()
    at = int(np.abs(wanted).argmax())
    fitted = {"factor": wanted * (got[at] / wanted[at]), "amount": wanted + (got[at] - wanted[at])}
    is_clear = np.abs(got - wanted) > 10 * noise
    return {
        f"within a case, all wrong values are off by the same {what}": max(len(np.unique(wanted[is_clear])) - 1, 0)
        for what, values in fitted.items()
        if (np.abs(got - values) <= noise).all()
    }


@dataclass(frozen=True)
class Error:
    """The greatest errors of some outputs that are only slightly off."""

    steps: int = 0  # of integers
    absolute: float = 0
    relative: float = 0
    mixed: float = 0  # over 1 plus the magnitude

    @classmethod
    def of(cls, outputs: Sequence[Array], standards: Sequence[Standard]) -> "Error | None":
        """Measure a case with one output. None unless every element is near its expected value."""
        expected = standards[0].expected
        if len(outputs) != 1 or len(standards) != 1 or wrong_form(outputs[0], y := expected.tensor):
            return None
        actual, right = (widen(each).astype(np.float64) for each in (outputs[0], expected.values))
        differs = (actual != right) & ~(np.isnan(actual) & np.isnan(right))
        with np.errstate(all="ignore"):
            errors, sizes = np.abs(actual - right)[differs], np.abs(right)[differs]
            if not y.is_float:
                steps = int(errors.max(initial=0))
                return cls(steps) if y.is_quantized and steps <= _SLIGHT * (y.bounds[1] - y.bounds[0]) else None
            found = cls(0, *(float(np.max(each, initial=0)) for each in (errors, errors / sizes, errors / (1 + sizes))))
        return found if found.mixed <= _SLIGHT else None

    def __or__(self, other: "Error") -> "Error":
        return Error(*map(max, vars(self).values(), vars(other).values()))

    def in_words(self) -> tuple[str, str]:
        """Give its size, and the flags that would accept it."""
        if self.steps:
            return f"{self.steps} LSB", f"--lsb {self.steps}"
        if self.relative <= _SLIGHT:
            size, atol, rtol = f"{_up(self.relative):g} of a result", 0.0, self.relative
        elif self.absolute <= 2 * self.mixed:
            size, atol, rtol = f"{_up(self.absolute):g}", self.absolute, 0.0
        else:
            size, atol, rtol = f"{_up(self.mixed):g} of 1 plus a result's magnitude", self.mixed, self.mixed
        return size, f"--atol {_up(max(atol, _LEAST_ATOL)):g} --rtol {_up(max(rtol, _LEAST_RTOL)):g}"


def _up(error: float) -> float:
    return rounded(error, math.ceil)
