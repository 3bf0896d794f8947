"""The further results that the behaviours of an arithmetic admit. docs/guides/floats.md derives them.

Each function speaks of some elements of the flattened output, as only those that differ need it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic, sums
from opconform.arithmetic.behaviours import CUTS, TF32_PRECISION, Behaviour
from opconform.arithmetic.floats import TINY
from opconform.arithmetic.limits import flush_subnormals
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES, FLOAT32
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.judge.bound import bound_of
from opconform.ops import via_float
from opconform.ops.activation import REAL_RANGES

_BFLOAT16, _FLOAT16 = DTYPES["bfloat16"], DTYPES["float16"]


class Interval(NamedTuple):
    """Ends that are NaN admit NaN."""

    low: Floats
    high: Floats

    def holds(self, values: Array) -> Array:
        return np.asarray(((self.low <= values) & (values <= self.high)) | (np.isnan(values) & np.isnan(self.low)))

    def clipped(self, least: float, greatest: float) -> "Interval":
        return Interval(self.low.clip(least, greatest), self.high.clip(least, greatest))


@dataclass(frozen=True)
class _Part:
    """Some elements of one output of a case that has no fused activation."""

    case: Case
    position: int
    elements: Ints
    arithmetic: Arithmetic  # without behaviours

    @property
    def y(self) -> Tensor:
        return self.case.outputs[self.position]

    def of(self, values: Array) -> Floats:
        return np.asarray(np.broadcast_to(values, self.y.shape).flat[self.elements], np.float64)

    def around_result(self, further: Floats | float = 0) -> Interval:
        """The result and its derived bound, and so much further. One that overflows its type gives the infinity."""
        result = self.of(ops.wide_references(self.case, self.arithmetic)[self.position])
        if not self.y.is_float:
            return Interval(result, result)
        bound = bound_of(self.case, self.position).at(self.elements) + further
        nearest = result.astype(self.y.dtype).astype(np.float64)
        is_finite = np.isfinite(nearest)
        return Interval(*(np.where(is_finite, end(result + sign * bound, nearest), nearest) for sign, end in _ENDS))

    def with_inputs(self, change: Callable[[Floats], Floats], names: tuple[str, ...] = ()) -> "_Part":
        """Change the values of the float inputs that are named, or of all."""
        inputs = (
            replace(x, data=change(x.wide).astype(x.values.dtype)) if x.is_float and (name in names or not names) else x
            for name, x in ops.named_inputs(self.case)
        )
        return replace(self, case=replace(self.case, inputs=tuple(inputs)))


_ENDS = ((-1, np.minimum), (1, np.maximum))


def behaviours_for(case: Case, position: int, arithmetic: Arithmetic) -> list[Behaviour]:
    """List those of an arithmetic's behaviours that can matter to this output."""
    if not arithmetic.behaviours or ops.operator(case.op).results(case)[position].exact:
        return [each for each in arithmetic.behaviours if each is Behaviour.FLUSH_TO_ZERO and _has_floats(case)]
    floats = ops.in_floats(case) if Behaviour.VIA_FLOAT in arithmetic.behaviours else None
    own = [each for each in _ADMITTED if each in arithmetic.behaviours and _can_matter(each, floats or case)]
    return [Behaviour.VIA_FLOAT, *own] if floats else own


def _has_floats(case: Case) -> bool:
    return any(x.is_float for x in case.inputs)


def _can_matter(behaviour: Behaviour, case: Case) -> bool:
    if behaviour is Behaviour.FLUSH_TO_ZERO:
        return _has_floats(case)
    if behaviour is Behaviour.BFLOAT16_INPUTS:
        return any(x.is_float and x.type.precision > _BFLOAT16.precision for x in case.inputs)
    is_narrow = case.output.is_float and case.output.type.bits < FLOAT32.bits
    if is_narrow or behaviour is Behaviour.NARROW_ARITHMETIC:
        return is_narrow and behaviour is Behaviour.NARROW_ARITHMETIC
    op = ops.operator(case.op)
    is_sum = op.sums_terms and all(x.is_float for x in case.tensors)
    return is_sum and (behaviour is Behaviour.FLOAT16_ACCUMULATION or bool(op.factors))


def intervals(case: Case, position: int, arithmetic: Arithmetic, elements: Ints) -> list[Interval]:
    """An element that lies in any of these is right."""
    behaviours, op = behaviours_for(case, position, arithmetic), ops.operator(case.op)
    with np.errstate(all="ignore"):
        if Behaviour.VIA_FLOAT in behaviours:
            found = list(_via_float(case, behaviours[1:], elements))
            if case.output.type.kind == "integer":
                return [_rounded(each, case) for each in found]
        else:
            part = _Part(ops.unactivated(case), position, elements, arithmetic.without_behaviours())
            found = [each for behaviour in behaviours for each in _ADMITTED[behaviour](part)]
        return [each.clipped(*op.output_range(case, arithmetic, position)) for each in found]


def _via_float(case: Case, behaviours: list[Behaviour], elements: Ints) -> Iterator[Interval]:
    """Admit what the case in floats may give, from inputs that have the errors of being dequantized."""
    floats = ops.in_floats(case)
    assert floats is not None
    op = ops.operator(floats.op)
    part = _Part(floats, 0, elements, op.arithmetic(floats))
    moved = part.of(op.propagated_error(floats, list(map(via_float.dequantizing_error, case.inputs, floats.inputs))))
    for low, high in (part.around_result(), *(each for behaviour in behaviours for each in _ADMITTED[behaviour](part))):
        yield Interval(low - moved, high + moved)


def _rounded(real: Interval, case: Case) -> Interval:
    """Admit each integer that is the rounding of a real value in the interval. NaN has none, so any will do."""
    y, activation = case.output, ops.operator(case.op).activation(case)
    real_ends = REAL_RANGES[activation if isinstance(activation, str) else "none"]
    low, below = via_float.in_steps(np.where(np.isnan(real.low), -np.inf, real.low).clip(*real_ends), y)
    high, above = via_float.in_steps(np.where(np.isnan(real.high), np.inf, real.high).clip(*real_ends), y)
    stored = Interval(np.ceil(low - below - 0.5), np.floor(high + above + 0.5))
    return stored.clipped(*(y.bounds if isinstance(activation, str) else activation))


def _flushed(part: _Part) -> Iterator[Interval]:
    """The subnormals of one input or of all may count as 0, and a subnormal result may become 0."""
    named = ops.named_inputs(part.case)
    tiny = [name for name, x in named if x.is_float and ((np.abs(x.wide) < TINY) & (x.wide != 0)).any()]
    choices = {(name,) for name in tiny} | ({tuple(tiny)} if tiny else set())
    for each in (part, *(part.with_inputs(flush_subnormals, names) for names in choices)):
        yield (interval := each.around_result())
        underflows = (interval.low < TINY) & (interval.high > -TINY)
        yield Interval(np.where(underflows, 0, interval.low), np.where(underflows, 0, interval.high))


def _tf32_inputs(part: _Part) -> Iterator[Interval]:
    for cut in CUTS:
        yield part.with_inputs(
            partial(cut, precision=TF32_PRECISION), ops.operator(part.case.op).factors
        ).around_result()


def _bfloat16_inputs(part: _Part) -> Iterator[Interval]:
    """The factors of a product may be rounded, or all inputs. The result may be stored as a bfloat16 too."""
    for names in {ops.operator(part.case.op).factors, ()}:
        for cut in (partial(cut, precision=_BFLOAT16.precision) for cut in CUTS):
            yield (interval := part.with_inputs(cut, names).around_result())
            if part.y.is_float:
                yield from (Interval(end, end) for end in map(cut, interval))


def _winograd(part: _Part) -> Iterator[Interval]:
    """A value that is not finite may spoil its whole tile."""
    if (bounds := ops.operator(part.case.op).winograd_bound(part.case)) is not None:
        is_spoilt = ~np.isfinite(bound := part.of(bounds))
        yield (interval := part.around_result(np.where(is_spoilt, 0, bound)))
        for value in (np.nan, np.inf, -np.inf) if is_spoilt.any() else ():
            yield Interval(*(np.where(is_spoilt, value, end) for end in interval))


def _float16_accumulation(part: _Part) -> Iterator[Interval]:
    """Where the terms of one sign add up beyond float16, the sum may be that infinity; where those of both do, NaN."""
    terms_at = ops.operator(part.case.op).summands(part.case)
    count = terms_at(part.elements[:1]).shape[1]
    found = [
        (sums.long_sum_bounds([terms], _FLOAT16), terms.clip(min=0).sum(axis=1), -terms.clip(max=0).sum(axis=1))
        for terms in map(terms_at, sums.in_parts(part.elements, count))
    ]
    bound, positive, negative = (np.nan_to_num(np.concatenate(each), posinf=0) for each in zip(*found, strict=True))
    yield (interval := part.around_result(bound))
    above, below = positive + bound > _FLOAT16.bounds[1], negative + bound > _FLOAT16.bounds[1]
    for value, is_possible in ((np.inf, above), (-np.inf, below), (np.nan, above & below)):
        yield Interval(*(np.where(is_possible, value, end) for end in interval))


def _narrow_arithmetic(part: _Part) -> Iterator[Interval]:
    """Each rounding that the derived bound counts may be one to the output's type, and a subnormal may be flushed."""
    bound, dtype = bound_of(part.case, part.position).in_float32(part.elements), part.y.type
    underflow = dtype.least_normal * (1 + ops.operator(part.case.op).terms(part.case) * dtype.epsilon)
    yield part.around_result(np.where(bound > 0, bound * dtype.epsilon / FLOAT32.epsilon + underflow, 0))


_ADMITTED: Mapping[Behaviour, Callable[[_Part], Iterator[Interval]]] = {
    Behaviour.FLUSH_TO_ZERO: _flushed,
    Behaviour.TF32_INPUTS: _tf32_inputs,
    Behaviour.BFLOAT16_INPUTS: _bfloat16_inputs,
    Behaviour.WINOGRAD: _winograd,
    Behaviour.FLOAT16_ACCUMULATION: _float16_accumulation,
    Behaviour.NARROW_ARITHMETIC: _narrow_arithmetic,
}
