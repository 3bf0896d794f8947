"""Varying a case's values: all of them, their order, or one."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Tensor
from opconform.errors import HarnessFault
from opconform.explain.conditions.value_facts import ValueRange
from opconform.explain.experiments.variable import Variable, level_of, real_at
from opconform.explain.shrink.values import holding
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate, Distribution
from opconform.ops.signature import Operand, Quantized

_MOST_INPUTS = 3
_SMALL = "-100..100"
_LEAST_SAY = 0.25  # of the output's elements
_DECADES = (-40, -30, -20, -10, -6, -3, -1, 0, 1, 2, 3, 4, 6, 10, 20, 30, 37)
_BITS = (0, 1, 2, 4, 6, 7, 8, 12, 15, 16, 24, 31, 32, 53, 62)


def plain(case: Case, count: int, seed: int = 0) -> Iterator[Case]:
    """Draw random values of the usual size, as for a spec that states none. Wide integers stay small."""
    inputs = tuple(replace(x, data=None) for x in case.inputs)
    pairs = zip(ops.operator(case.op).operands(case), inputs, strict=True)
    distributions = tuple(Distribution(_SMALL if _is_wide_integer(*pair) else "random") for pair in pairs)

    def drawn(draw: int) -> Case | None:
        with suppress(HarnessFault):  # the case's scales may suit no random values
            return generate_case(CaseTemplate(replace(case, id=f"experiment/{draw}", inputs=inputs), distributions))
        return None

    return islice(filter(None, map(drawn, range(seed, seed + 2 * count))), count)


def _is_wide_integer(operand: Operand, x: Tensor) -> bool:
    is_plain = not x.is_quantized and not operand.values and operand.quantized is not Quantized.AS_BIAS
    return is_plain and x.dtype in ("int32", "int64")


def changed(case: Case, random: Random) -> Case:
    """Change the values of one input, or of all, in one of several ways."""
    fresh = next(plain(case, 1, random.randrange(1000)), case)
    everywhere, chosen = random.random() < 0.4, random.randrange(len(case.inputs))
    way, seed = random.choice(_WAYS), random.random()
    for i, (x, other) in enumerate(zip(case.inputs, fresh.inputs, strict=True)):
        if everywhere or i == chosen:
            with np.errstate(all="ignore"):
                case = case.with_input(i, holding(x, way(x.wide.ravel(), other.wide.ravel(), Random(seed))))
    return case


def _mixed(own: Array, fresh: Array, random: Random) -> Array:
    """Keep a part of the own values in their places."""
    return np.where(RandomGenerator(str(random.random())).fractions(own.shape) < random.random(), own, fresh)


_WAYS: Sequence[Callable[[Array, Array, Random], Array]] = (
    lambda own, fresh, random: fresh,
    _mixed,
    _mixed,
    lambda own, fresh, random: own + fresh,
    lambda own, fresh, random: np.roll(own, random.randrange(own.size)),
    lambda own, fresh, random: -own,
    lambda own, fresh, random: own * random.choice((0.1, 0.5, 0.7, 0.9, 1.3, 3, 100)),
    lambda own, fresh, random: fresh * 10 ** random.uniform(-3, 6),
)


def magnitudes(case: Case) -> Iterator[Variable]:
    """All values of a float input, scaled together."""
    for position, x in enumerate(case.inputs[:_MOST_INPUTS]):
        largest = float(np.abs(x.wide[np.isfinite(x.wide)]).max(initial=0)) if x.is_float else 0
        if largest and x.size > 1:
            levels = [level_of(10.0**decade) for decade in _DECADES if x.type.least_normal < 10.0**decade < x.bounds[1]]
            yield Variable(level_of(largest), levels, partial(_scaled, case, position, largest))


def _scaled(case: Case, position: int, largest: float, level: int) -> Iterator[Case]:
    x = case.inputs[position]
    yield case.with_input(position, holding(x, x.wide * (real_at(level) / largest)))


def shows_every_input(case: Case) -> bool:
    """Whether each quantized input has a say in the output. If its scale drowns one, any kernel passes."""
    if not case.output.is_quantized or len(draws := list(plain(case, 2))) < 2:
        return True
    (first, second), op = draws, ops.operator(case.op)
    output = ops.wide_references(first)[0]
    for position, operand in enumerate(op.operands(case)):
        if case.inputs[position].is_quantized and operand.quantized is not Quantized.AS_BIAS:
            other = ops.wide_references(first.with_input(position, second.inputs[position]))[0]
            if np.mean(np.abs(other - output) > 1) < _LEAST_SAY:
                return False
    return bool(np.isin(output, case.output.bounds).mean() < 1 - _LEAST_SAY)


def shuffled(case: Case, count: int) -> Iterator[Case]:
    """Move the values of each input, to tell a fault of a position from one of a value."""
    for draw in range(count):
        rng = RandomGenerator(f"shuffle {draw}")
        orders = (rng.fractions((x.size,)).argsort().reshape(x.shape) for x in case.inputs)
        inputs = (
            x.with_values(np.asarray(x.values.ravel()[order])) for x, order in zip(case.inputs, orders, strict=True)
        )
        yield replace(case, inputs=tuple(inputs))


def resampled(case: Case, count: int) -> Iterator[Case]:
    """Draw each element anew from its input's own values."""
    for draw in range(count):
        rng = RandomGenerator(f"resample {draw}")
        inputs = (x.with_values(np.asarray(x.values.flat[rng.integers(0, x.size - 1, x.shape)])) for x in case.inputs)
        yield replace(case, inputs=tuple(inputs))


class Element(NamedTuple):
    position: int  # of its input
    name: str
    place: int  # in the flattened input
    is_float: bool

    def variable(self, case: Case) -> Variable:
        x = case.inputs[self.position]
        value = np.nan_to_num(x.wide.flat[self.place]).clip(*x.bounds).item()
        if self.is_float:
            reals = [sign * 10.0**decade for decade in _DECADES for sign in (1, -1)]
            within = [real for real in (*reals, 0, *(0.997 * end for end in x.bounds)) if abs(real) <= x.bounds[1]]
            return Variable(level_of(value), map(level_of, within), lambda level: self.holding(case, real_at(level)))
        numbers = [0, *map(int, x.bounds), *(sign << bits for bits in _BITS for sign in (1, -1))]
        numbers += (2**24 + 1, 2**53 + 1)  # the first that a float cannot hold
        return Variable(value, [n for n in numbers if x.bounds[0] <= n <= x.bounds[1]], partial(self.holding, case))

    def holding(self, case: Case, value: float) -> Iterator[Case]:
        x = case.inputs[self.position]
        values = x.values.copy()
        with np.errstate(all="ignore"):
            values.flat[self.place] = value
        yield case.with_input(self.position, x.with_values(values))

    def between(self, low: int, high: int) -> ValueRange:
        ends: tuple[float, ...] = (real_at(low), real_at(high)) if self.is_float else (low, high)
        if self.is_float:  # the last decimals before the type's ends stand for those
            ends = tuple(math.copysign(FLOAT32_MAX, end) if abs(end) > 0.99 * FLOAT32_MAX else end for end in ends)
        return ValueRange(self.position, self.name, *ends)


def telling_elements(case: Case) -> Iterator[Element]:
    """Find in each input the value that is furthest from plain. Shrinking has made the others 0 or 1."""
    for position, (name, x) in list(enumerate(ops.named_inputs(case)))[:_MOST_INPUTS]:
        with np.errstate(all="ignore"):
            sizes = np.abs(x.wide.astype(np.float64) - x.quantization.shared_zero_point)
            oddness = np.where(sizes == 0, -1, np.nan_to_num(np.abs(np.log2(sizes)), nan=math.inf))
        yield Element(position, name, int(oddness.argmax()), x.is_float)


def alternatives(case: Case) -> Iterator[Iterable[Case]]:
    """Negate all values, and put each special float in the place of the telling elements."""
    yield [replace(case, inputs=tuple(holding(x, -x.wide) if x.is_float else x for x in case.inputs))]
    for element in telling_elements(case):
        dtype = case.inputs[element.position].type
        special = (math.nan, math.inf, -math.inf, -0.0, dtype.least_normal / 4, 0.5, 1.5) if element.is_float else ()
        yield from (element.holding(case, value) for value in special)
