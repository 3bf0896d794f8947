"""Hypotheses that the backend takes one step of the arithmetic in another way."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from opconform import ops
from opconform.arithmetic import Arithmetic, Step, limits
from opconform.arithmetic.addition.common_scale import OPERAND_RESCALE
from opconform.arithmetic.floats import TINY
from opconform.arithmetic.limits import CLAMP, OVERFLOW, SUBNORMALS
from opconform.arithmetic.pooling import maximum
from opconform.arithmetic.pooling.average import AVERAGE
from opconform.arithmetic.pooling.maximum import MAXIMUM
from opconform.arithmetic.pooling.mean import MEAN
from opconform.arithmetic.profiles import profiles
from opconform.arithmetic.reduction.totals import TOTAL
from opconform.arithmetic.scaling import multiplier, quantize, rescale
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.quantize import ACTIVATION_END, QUANTIZE
from opconform.arithmetic.scaling.rescale import RESCALE, Rescale
from opconform.core.case import Case
from opconform.explain.causes import rounding_faults
from opconform.explain.causes.hypothesis import Alternative, Hypothesis
from opconform.ops.signature import Quantized

Swaps = list[tuple[Step[Any], Any]]  # a step, and a function for it


def _in_division(rounding: rounding_faults.Rounding) -> Swaps:
    """Round in this way, in whichever step of the case divides."""
    return [(AVERAGE, rounding_faults.average(rounding)), (QUANTIZE, rounding_faults.quantize(rounding))]


def _in_last_rounding(rounding: rounding_faults.Rounding) -> Swaps:
    return [*_in_division(rounding), (RESCALE, rounding_faults.rescale_with_shift(rounding))]


def _anywhere(rounding: rounding_faults.Rounding) -> Swaps:
    rescales = (rounding_faults.rescale_once, rounding_faults.rescale_with_shift, rounding_faults.rescale_real)
    return [*((RESCALE, form(rounding)) for form in rescales), *_in_division(rounding)]


_SWAPS: Mapping[str, Swaps] = {
    "single rounding: the rescale rounds once where it should round twice": [
        (RESCALE, rescale.single_rounding),
        (RESCALE, rounding_faults.rescale_once(rounding_faults.half_away)),
    ],
    "double rounding: the rescale rounds twice where it should round once": [(RESCALE, rescale.double_rounding)],
    "truncation: results are rounded down": _anywhere(rounding_faults.downward),
    "truncation: results are rounded toward zero": _anywhere(rounding_faults.toward_zero),
    "truncation: the high multiply does not round": [
        (RESCALE, rounding_faults.rescale_with_multiply(rounding_faults.downward)),
        (RESCALE, rounding_faults.rescale_with_multiply(rounding_faults.toward_zero)),
    ],
    "ties are rounded up": _in_last_rounding(rounding_faults.half_up),
    "ties are rounded to even": _in_last_rounding(rounding_faults.half_even),
    "ties are rounded away from zero": [
        *_in_division(rounding_faults.half_away),
        (RESCALE, rounding_faults.rescale_with_multiply(rounding_faults.half_away)),
    ],
    "ties are rounded down": _in_last_rounding(rounding_faults.half_down),
    "ties are rounded toward zero": _in_last_rounding(rounding_faults.half_toward_zero),
    "float rescale: the result is rounded once, from floating point, with ties to even": [
        (RESCALE, rescale.float32_rescale),
        (RESCALE, rounding_faults.rescale_real(rounding_faults.half_even)),
        (RESCALE, rescale.float32_rescale_with_offset),
    ],
    "float rescale: the result is rounded once, from floating point, with ties away from zero": [
        (RESCALE, rescale.float64_rescale)
    ],
    "float rescale: the result is rounded once, from floating point, with ties up": [
        (RESCALE, rounding_faults.rescale_real(rounding_faults.half_up))
    ],
    "the multiplier is computed in float32": [
        (MULTIPLIER, multiplier.float32_multiplier),
        (MULTIPLIER, multiplier.float32_product),
    ],
    "the multiplier is computed in float64, not float32": [(MULTIPLIER, multiplier.float64_multiplier)],
    "the multiplier is cut to 16 bits": [(RESCALE, rescale.short_multiplier)],
    "the input is multiplied by the scale's reciprocal": [(QUANTIZE, quantize.reciprocal_to_even)],
    "the activation's bounds are not rounded to the nearest step": [
        (ACTIVATION_END, rounding_faults.quantize(rounding_faults.toward_zero)),
        (ACTIVATION_END, rounding_faults.quantize(rounding_faults.downward)),
    ],
    "the activation's bounds are rounded with ties to even": [(ACTIVATION_END, quantize.offset_quotient_to_even)],
    "infinite results stop at the largest float": [(OVERFLOW, limits.overflow_to_largest)],
    "subnormal floats are flushed to zero (the behaviour flush-to-zero)": [(SUBNORMALS, limits.flush_subnormals)],
    "the maximum starts from 0, or from the least positive float": [
        (MAXIMUM, partial(rounding_faults.maximum_from, start)) for start in (0, TINY)
    ],
    "the maximum skips NaN": [(MAXIMUM, maximum.maximum_skipping_nan)],
    "the maximum starts from the least finite float": [(MAXIMUM, rounding_faults.maximum_at_least_finite)],
    # Two choices for one step make no pair of faults.
    "the maximum skips NaN and starts from the least finite float": [(MAXIMUM, maximum.maximum_without_nan)],
}


_SHIFTS = {
    "the left shift of a multiplier above 1 is lost": rounding_faults.without_left_shift,
    "the left shift of a multiplier above 1 overflows 32 bits": rounding_faults.with_wrapping_left_shift,
    "the right shift of a tiny multiplier is taken modulo 32": rounding_faults.with_wrapping_right_shift,
}


def _swapped(swaps: Swaps, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    steps = ops.operator(case.op).steps(case)
    for step, function in swaps:
        if step in steps and arithmetic[step] is not function:
            yield case, (swapped := arithmetic.without_tail().using(step, function))
            if step is RESCALE and OPERAND_RESCALE in steps:  # a kernel has one function for both
                yield case, swapped.using(OPERAND_RESCALE, function)


def _wrapping(case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    if case.output.is_quantized and CLAMP in ops.operator(case.op).steps(case):
        yield case, arithmetic.using(CLAMP, rounding_faults.wrap(case.output))


def _narrow_range(case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    least, most = case.output.bounds
    if case.output.is_quantized and least < 0:
        yield case, arithmetic.using(CLAMP, lambda x, low, high: limits.saturation(x, max(low, -most), high))


def _narrow_accumulator(bits: int, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    if case.output.is_quantized and ops.operator(case.op).factors:
        for narrow in rounding_faults.narrowings(bits):
            yield case, arithmetic.using(RESCALE, rounding_faults.before(narrow, arithmetic[RESCALE]))


def _narrow_sum(bits: int, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    """The sum of an average or a total wraps, with a sign or without, or saturates."""
    steps = ops.operator(case.op).steps(case)
    for narrow in rounding_faults.narrowings(bits):
        if AVERAGE in steps:
            yield case, arithmetic.using(AVERAGE, rounding_faults.narrow_average(narrow))
            yield case, arithmetic.using(AVERAGE, rounding_faults.narrow_rounded_sum(narrow))
        for step in (step for step in (MEAN, TOTAL) if step in steps):
            yield case, arithmetic.using(step, rounding_faults.before(narrow, arithmetic[step]))


def _with_rescale(change: Callable[[Rescale], Rescale], case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    if RESCALE in ops.operator(case.op).steps(case):
        yield case, arithmetic.without_tail().using(RESCALE, change(arithmetic[RESCALE]))


def _no_output_offset(case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    results = enumerate(zip(ops.operator(case.op).results(case), case.outputs, strict=True))
    with_offset = [(i, y) for i, (output, y) in results if output.quantized is Quantized.OWN and y.zero_point]
    for position, y in with_offset:
        yield case.with_output(replace(y, zero_point=0), position), arithmetic
    if with_offset:
        yield case, arithmetic.using(RESCALE, lambda acc, m, z: arithmetic[RESCALE](acc, m, 0 * z))


def _profile(name: str, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    golden = ops.operator(case.op).arithmetic(case)
    for other in dict.fromkeys(pick(case, golden) for pick in profiles()[name].values()):
        if other != arithmetic:
            yield case, other


def arithmetic_hypotheses() -> list[Hypothesis]:
    return [
        *(Hypothesis(cause, partial(_swapped, swaps), exact=True) for cause, swaps in _SWAPS.items()),
        Hypothesis("results wrap around instead of saturating", _wrapping),
        Hypothesis("results saturate one step above the type's least value", _narrow_range, exact=True),
        *(Hypothesis(f"the accumulator overflows {n} bits", partial(_narrow_accumulator, n)) for n in (16, 32)),
        *(Hypothesis(f"the sum overflows {n} bits", partial(_narrow_sum, n)) for n in (8, 16, 32)),
        *(Hypothesis(cause, partial(_with_rescale, change)) for cause, change in _SHIFTS.items()),
        Hypothesis("the output's zero point is ignored", _no_output_offset),
    ]


def profile_hypotheses() -> list[Hypothesis]:
    cause = "the arithmetic is that of profile {0}; if that is meant, run with --profile {0}"
    return [
        Hypothesis(cause.format(name), partial(_profile, name), exact=True, last_resort=True) for name in profiles()
    ]
