"""Hypotheses that the backend takes one step of the arithmetic in another way."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic, limits
from opconform.arithmetic.pooling import maximum
from opconform.arithmetic.profiles import profiles
from opconform.arithmetic.scaling import multiplier, quantize, rescale
from opconform.core.case import Case
from opconform.explain.causes import rounding_faults
from opconform.explain.causes.hypothesis import Alternative, Hypothesis

Swaps = list[tuple[str, Any]]  # a step, and a function for it


def _in_division(rounding: rounding_faults.Rounding) -> Swaps:
    """One way to round, in whichever step of the case divides."""
    return [("average", rounding_faults.average(rounding)), ("quantize", rounding_faults.quantize(rounding))]


def _in_last_rounding(rounding: rounding_faults.Rounding) -> Swaps:
    return [*_in_division(rounding), ("rescale", rounding_faults.rescale_with_shift(rounding))]


def _anywhere(rounding: rounding_faults.Rounding) -> Swaps:
    rescales = (rounding_faults.rescale_once, rounding_faults.rescale_with_shift, rounding_faults.rescale_real)
    return [*(("rescale", form(rounding)) for form in rescales), *_in_division(rounding)]


_SWAPS: Mapping[str, Swaps] = {
    "single rounding: the rescale rounds once where it should round twice": [
        ("rescale", rescale.single_rounding),
        ("rescale", rounding_faults.rescale_once(rounding_faults.half_away)),
    ],
    "double rounding: the rescale rounds twice where it should round once": [("rescale", rescale.double_rounding)],
    "truncation: results are rounded down": _anywhere(rounding_faults.downward),
    "truncation: results are rounded toward zero": _anywhere(rounding_faults.toward_zero),
    "truncation: the high multiply does not round": [
        ("rescale", rounding_faults.rescale_with_multiply(rounding_faults.downward)),
        ("rescale", rounding_faults.rescale_with_multiply(rounding_faults.toward_zero)),
    ],
    "ties are rounded up": _in_last_rounding(rounding_faults.half_up),
    "ties are rounded to even": _in_last_rounding(rounding_faults.half_even),
    "ties are rounded away from zero": [
        *_in_division(rounding_faults.half_away),
        ("rescale", rounding_faults.rescale_with_multiply(rounding_faults.half_away)),
    ],
    "ties are rounded down": _in_last_rounding(rounding_faults.half_down),
    "ties are rounded toward zero": _in_last_rounding(rounding_faults.half_toward_zero),
    "float rescale: the result is rounded once, from floating point, with ties to even": [
        ("rescale", rescale.float32_rescale),
        ("rescale", rounding_faults.rescale_real(rounding_faults.half_even)),
        ("rescale", rescale.float32_rescale_with_offset),
    ],
    "float rescale: the result is rounded once, from floating point, with ties away from zero": [
        ("rescale", rescale.float64_rescale)
    ],
    "float rescale: the result is rounded once, from floating point, with ties up": [
        ("rescale", rounding_faults.rescale_real(rounding_faults.half_up))
    ],
    "the multiplier is computed in float32": [
        ("multiplier", multiplier.float32_multiplier),
        ("multiplier", multiplier.float32_product),
    ],
    "the multiplier is computed in float64, not float32": [("multiplier", multiplier.float64_multiplier)],
    "the multiplier is cut to 16 bits": [("rescale", rescale.short_multiplier)],
    "the input is multiplied by the scale's reciprocal": [("quantize", quantize.reciprocal_to_even)],
    "the activation's bounds are not rounded to the nearest step": [
        ("activation_end", rounding_faults.quantize(rounding_faults.toward_zero)),
        ("activation_end", rounding_faults.quantize(rounding_faults.downward)),
    ],
    "the activation's bounds are rounded with ties to even": [("activation_end", quantize.offset_quotient_to_even)],
    "infinite results stop at the largest float": [("overflow", limits.overflow_to_largest)],
    "subnormal floats are flushed to zero": [("subnormals", limits.flush_subnormals)],
    "the maximum skips NaN and starts from the least finite float": [("maximum", maximum.maximum_without_nan)],
}


def _swapped(swaps: Swaps, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    steps = ops.operator(case.op).steps(case)
    for step, function in swaps:
        if step in steps and getattr(arithmetic, step) is not function:
            yield case, replace(arithmetic, tail=None, **{step: function})
            if step == "rescale" and "operand_rescale" in steps:  # a kernel has one function for both
                yield case, replace(arithmetic, tail=None, rescale=function, operand_rescale=function)


def _wrapping(case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    if case.output.is_quantized and "clamp" in ops.operator(case.op).steps(case):
        yield case, replace(arithmetic, clamp=rounding_faults.wrap(case.output))


def _narrow_range(case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    least, most = case.output.bounds
    if case.output.is_quantized and least < 0:
        yield case, replace(arithmetic, clamp=lambda x, low, high: limits.saturation(x, max(low, -most), high))


def _narrow_accumulator(bits: int, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    half = 2 ** (bits - 1)
    if case.output.is_quantized and ops.operator(case.op).combines == "product":
        for narrow in (lambda acc: (acc + half) % (2 * half) - half, lambda acc: np.clip(acc, -half, half - 1)):
            yield case, replace(arithmetic, rescale=rounding_faults.before(narrow, arithmetic.rescale))


def _no_output_offset(case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    if case.output.zero_point and ops.operator(case.op).combines:
        yield replace(case, outputs=(replace(case.output, zero_point=0),)), arithmetic
        yield case, replace(arithmetic, rescale=lambda acc, m, z: arithmetic.rescale(acc, m, 0 * z))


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
        Hypothesis("the output's zero point is ignored", _no_output_offset),
    ]


def profile_hypotheses() -> list[Hypothesis]:
    cause = "the arithmetic is that of profile {0}; if that is meant, run with --profile {0}"
    return [
        Hypothesis(cause.format(name), partial(_profile, name), exact=True, last_resort=True) for name in profiles()
    ]
