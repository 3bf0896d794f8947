"""Varying a case's values: all of them, their order, or one."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.random import RandomGenerator
from opconform.errors import HarnessFault
from opconform.explain.conditions.facts import ValueRange
from opconform.explain.experiments.variable import Variable, level_of, real_at
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate, Distribution
from opconform.ops.signature import Quantized

_MOST_INPUTS = 3
_LEAST_SAY = 0.25  # of the output's elements
_DECADES = (-40, -30, -20, -10, -6, -3, -1, 0, 1, 2, 3, 4, 6, 10, 20, 30, 37)
_BITS = (0, 1, 2, 4, 6, 7, 8, 12, 15, 16, 24, 31, 32, 53, 62)


def plain(case: Case, count: int) -> Iterator[Case]:
    """Draw random values of the usual size, as for a spec that states none."""
    inputs = tuple(replace(x, data=None) for x in case.inputs)
    for draw in range(count):
        with suppress(HarnessFault):  # the case's scales may suit no random values
            blank = replace(case, id=f"experiment/{draw}", inputs=inputs)
            yield generate_case(CaseTemplate(blank, (Distribution(),) * len(inputs)))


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
    """Put each special float in the place of the telling elements."""
    for element in telling_elements(case):
        dtype = case.inputs[element.position].type
        special = (math.nan, math.inf, -math.inf, -0.0, dtype.least_normal / 4, 0.5, 1.5) if element.is_float else ()
        yield from (element.holding(case, value) for value in special)
