"""How large inputs should be, so that outputs use their range and activations have something to clamp."""

import math

from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Tensor
from opconform.ops.base import Operator

_CLAMPED_REACH = {"relu6": 9.0, "relu_n1_to_1": 2.0}


def half_range(x: Tensor) -> float:
    low, high = x.bounds
    return (high - low + 1) / 2


def real_reaches(case: Case, op: Operator, rng: RandomGenerator) -> list[float]:
    """How far from 0 each input's real values go."""
    reach = op.reach or _CLAMPED_REACH.get(case.attrs.get("activation", "none")) or math.ldexp(1, rng.integer(-2, 3))
    if op.combines == "product":
        return [reach, 1.5 / math.sqrt(op.terms(case)), reach / 4]
    return [reach] * len(case.inputs)


def full_multiplier(case: Case, op: Operator) -> float:
    """About the multiplier at which inputs over their whole range just fill the output's."""
    halves = [half_range(x) for x in case.inputs[:2] if not x.is_float] or [1.0]
    return _budget(case, op) / (math.prod(halves) if op.combines == "product" else max(halves))


def stored_spreads(case: Case, op: Operator, multiplier: float | None) -> list[int]:
    """How far from its zero point each integer input may go without saturating the output at this multiplier."""
    x = case.inputs[0]
    if not x.is_quantized:
        return [_plain_spread(case, op)] * len(case.inputs)
    halves = [half_range(tensor) for tensor in (case.inputs if op.variadic else case.inputs[:2])]
    spreads = halves
    if multiplier and multiplier > 1.25 * full_multiplier(case, op):
        budget = _budget(case, op) / multiplier
        second = min(math.sqrt(budget), halves[-1])
        spreads = [budget / second, second] if op.combines == "product" else [budget] * len(halves)
    whole = [int(2 * half if spread >= half else max(spread, 2)) for spread, half in zip(spreads, halves, strict=True)]
    bias = math.prod(spreads) * math.sqrt(op.terms(case)) / 4
    return [*whole, int(min(max(bias, 2), 2**30))]


def _budget(case: Case, op: Operator) -> float:
    """The spread, or product of spreads, at which a multiplier of 1 saturates about one output in twenty."""
    return half_range(case.output) * (1.5 if op.combines == "product" else 1.05) / math.sqrt(op.terms(case))


def _plain_spread(case: Case, op: Operator) -> int:
    if reach := _CLAMPED_REACH.get(case.attrs.get("activation", "none")):
        return int(reach) // 3 + 1 if op.combines == "product" else int(reach)
    return {"product": 46340, "sum": 2**30 - 1, None: 2**63}[op.combines]  # int32 results do not wrap
