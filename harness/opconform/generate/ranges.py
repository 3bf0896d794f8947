"""How large inputs should be, so that outputs use their range and activations have something to clamp."""

import math

from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Tensor
from opconform.ops.aiming import LARGEST_BIAS
from opconform.ops.base import Operator, Quantized


def half_range(x: Tensor) -> float:
    low, high = x.bounds
    return (high - low + 1) / 2


def real_ranges(case: Case, op: Operator, rng: RandomGenerator) -> list[float]:
    """Choose how far from 0 each input's real values go."""
    usual = op.input_range(case) or math.ldexp(1, rng.integer(-2, 3))
    ranges = {name: 1.5 / math.sqrt(op.terms(case)) for name in op.factors[1:]}  # so that sums keep the first's size
    return [
        usual / 4 if operand.quantized is Quantized.AS_BIAS else ranges.get(operand.name, usual)
        for operand in op.operands(case)
    ]


def full_multiplier(case: Case, op: Operator) -> float:
    """Estimate the multiplier at which inputs over their whole range just fill the output's."""
    halves = _half_ranges(case, op)
    return _budget(case, op) / (math.prod(halves[name] for name in op.factors) if op.factors else max(halves.values()))


def stored_spreads(case: Case, op: Operator, multiplier: float | None) -> list[int]:
    """Work out how far from its zero point each integer input may go without saturating the output."""
    plain = _plain_spread(case, op)
    if not op.main_input(case).is_quantized:
        return [int(2 * half_range(x)) if x.is_quantized else plain for x in case.inputs]
    halves = _half_ranges(case, op)
    spreads = dict(halves)
    if multiplier and multiplier > 1.25 * full_multiplier(case, op):
        spreads = dict.fromkeys(halves, budget := _budget(case, op) / multiplier)
        if op.factors:
            first, second = op.factors
            spreads[second] = min(math.sqrt(budget), halves[second])
            spreads[first] = budget / spreads[second]
    whole = {name: int(2 * half if spreads[name] >= half else max(spreads[name], 2)) for name, half in halves.items()}
    product = math.prod(spreads[name] for name in op.factors)
    bias = int(min(max(product * math.sqrt(op.terms(case)) / 4, 2), LARGEST_BIAS))
    return [
        bias if operand.quantized is Quantized.AS_BIAS else whole.get(operand.name, plain)
        for operand in op.operands(case)
    ]


def aimed_bias_spread(case: Case, multiplier: float | None) -> int:
    """Make a bias as large as the output's range allows, since a large accumulator is the most sensitive."""
    return int(min(0.7 * half_range(case.output) / multiplier, LARGEST_BIAS)) if multiplier else LARGEST_BIAS


def _half_ranges(case: Case, op: Operator) -> dict[str, float]:
    """Of the quantized inputs, but for a bias."""
    pairs = zip(op.operands(case), case.inputs, strict=True)
    return {each.name: half_range(x) for each, x in pairs if x.is_quantized and each.quantized is not Quantized.AS_BIAS}


def _budget(case: Case, op: Operator) -> float:
    """The spread, or product of spreads, at which a multiplier of 1 saturates about one output in twenty."""
    y = next(y for y in case.outputs if y.is_quantized)
    return half_range(y) * (1.5 if op.factors else 1.05) / math.sqrt(op.terms(case))


def _plain_spread(case: Case, op: Operator) -> int:
    if wanted := op.input_range(case):
        return int(wanted) // 3 + 1 if op.factors else int(wanted)
    if op.factors:
        return 46340  # int32 results do not wrap, here and below
    return 2**30 - 1 if op.requantizes else 2**63
