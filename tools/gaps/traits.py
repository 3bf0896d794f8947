"""What a kernel may branch on in a case: the facts that causes speak of, each sorted into a few classes."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.explain.conditions.facts import Facts, Subject, parameter_sources
from opconform.ops.features import Value
from opconform.ops.movement import Movement

_MOST_FOR_HUGE = 1.5  # the cost of a length that is worth a case of its own beyond 16 bits
_MOST_INPUTS = 3  # whose values count


class Trait(NamedTuple):
    fact: str
    says: str
    cost: float  # in bits: the higher, the fewer kernels branch on it

    @property
    def is_huge(self) -> bool:
        return self.says == "over 65536"


def traits_of(case: Case) -> frozenset[Trait]:
    facts = Facts(case)
    traits = {
        Trait(subject.name, says, subject.cost + cost)
        for source in parameter_sources(case.op)
        for subject, value in facts.of(source).items()
        for says, cost in _classes(subject, value)
    }
    if any(x.data is not None and x.size > 1 and len(np.unique(x.wide)) == 1 for x in case.inputs):
        # Such an input hides a wrong index, so the case must not pass for one that tests its shapes.
        traits = {Trait(f"{fact}, on equal values", says, cost + 2) for fact, says, cost in traits}
    only_moves = isinstance(ops.operator(case.op), Movement)
    for place, (name, x) in enumerate(islice(ops.named_inputs(case), _MOST_INPUTS)):
        cost = 1 + place / 2 + 1.5 * only_moves
        kinds = _kinds_of_values(x) if x.data is not None and x.size > 1 else {}
        traits |= {Trait(f"the values of {name}", kind, cost) for kind, holds in kinds.items() if holds}
    return frozenset(traits)


def _kinds_of_values(x: Tensor) -> dict[str, object]:
    values = x.wide.astype(np.float64)
    finite = values[np.isfinite(values)]
    least, most = finite.min(initial=np.inf), finite.max(initial=-np.inf)
    largest, zero = np.abs(finite).max(initial=0), x.quantization.shared_zero_point
    kinds = {"all 0": least == most == zero, "all negative": most < zero, "all positive": least > zero}
    kinds |= {"all alike": least == most != zero, "with ties": 1 < len(np.unique(finite)) <= finite.size / 2}
    if x.is_float:
        return kinds | {
            "not all finite": finite.size < values.size,
            "far from 0": 0 < most - least < largest / 50,
            "very far from 0": 0 < most - least < largest / 5000,
            **{f"all below {bound}": 0 < largest < bound for bound in (1e-2, 1e-8)},
            **{f"up to {bound}": bound / 5 < largest <= bound * 5 for bound in (1e2, 1e4, 1e9)},
        }
    return kinds | {"all the least": most == x.bounds[0], "all the greatest": least == x.bounds[1]}


def _classes(subject: Subject, value: Value) -> Iterator[tuple[str, float]]:
    """Each class comes with what it adds to the fact's cost."""
    if isinstance(value, bool):
        yield str(value), 0
    elif isinstance(value, str):
        if value[:1].isalpha() or set(value) <= set("[0123×, ]"):
            yield value, 0 if value[:1].isalpha() else 1.5
    elif subject.counts:
        yield from _of_count(int(value), subject.cost <= _MOST_FOR_HUGE)
    elif isinstance(value, int) and subject.has_thresholds:
        yield "negative" if value < 0 else str(value) if value <= 5 else "over 5", 0.5 * (value > 2)
    elif value in (0, 1):
        yield str(int(value)), 0.5
    else:
        yield "negative" if value < 0 else "below 1" if value < 1 else "over 1", 0.5


def _of_count(count: int, may_be_huge: bool) -> Iterator[tuple[str, float]]:
    yield "1" if count == 1 else "several", 0
    if count > 1:
        yield "a multiple of 4" if count % 4 == 0 else "odd" if count % 2 else "even", 1
    if count >= 16:
        yield "whole vectors" if count % 16 == 0 else "vectors and a tail", 1
    for bound, cost in ((64, 2), (256, 1.5), (1024, 2.5), *([(65536, 0)] if may_be_huge else [])):
        if count > bound:
            yield f"over {bound}", cost
