"""Faults of kernels that compare, select, divide or add several operands."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.comparison import COMPARED_VALUE
from opconform.arithmetic.division import QUOTIENT, unshifted_quotient
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.backends.deviations.rescaling import right_shift_only, vector_right_shift_only
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints
from opconform.judge.deviations.faults import FLOAT, INT16, Prediction, kernel, shift_right
from opconform.ops.elementwise.power import overflows_int32


def quotient_with_unchecked_shift(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The last right shift takes any count, and x86 looks only at its low five bits."""

    def quotient(a: Ints, b: Ints, multiplier: Floats, zero_point: Ints) -> Ints:
        return wraparound(zero_point + shift_right(*unshifted_quotient(a, b, multiplier)))

    return arithmetic.using(QUOTIENT, quotient)


def stored_values_compared(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """Scales and zero points are ignored."""
    return arithmetic.using(COMPARED_VALUE, lambda x, other, arithmetic: x.wide)


@kernel("equal", "not_equal", dtypes=INT16)
def operands_shifted_right_only(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each operand is shifted by a negative count, in scalar or in vector instructions."""

    def compared(of_a: Arithmetic, of_b: Arithmetic) -> Arithmetic:
        step, a = arithmetic[COMPARED_VALUE], case.inputs[0]
        return arithmetic.using(COMPARED_VALUE, lambda x, other, _: step(x, other, of_a if x is a else of_b))

    ways = right_shift_only(case, arithmetic), vector_right_shift_only(case, arithmetic)
    return (Prediction.of(case, compared(*pair)) for pair in product(ways, repeat=2))


@kernel("add_n", dtypes=FLOAT)
def partial_sums_held_finite(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The inputs are added in order, and each partial sum stops at the largest finite float32."""
    total = case.inputs[0].values
    for x in case.inputs[1:]:
        total = (total + x.values).clip(*case.output.bounds)
    yield Prediction(case, total.astype(np.float64))


@kernel("add_n")
def sum_from_a_stored_zero(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """There is one more term, a stored 0, and the sum has 32 bits."""
    x, rescale = case.inputs[0], arithmetic[RESCALE]
    longer = replace(case, inputs=(*case.inputs, x.with_values(np.zeros_like(x.values))))
    narrow = arithmetic.using(RESCALE, lambda acc, m, z: rescale(wraparound(acc), m, z))
    yield Prediction(case, ops.wide_reference(longer, narrow))


@kernel("pow")
def power_cast_from_float64(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An integer power that does not fit becomes -2^31."""
    yield Prediction(case, np.where(overflows_int32(case), -(2**31), ops.wide_reference(case, arithmetic)))


@kernel("select")
def rows_taken_for_columns(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A condition for each row is broadcast along the last axis, as far as its length goes."""
    condition, a, b = case.inputs
    if condition.shape == a.shape[-1:] and a.shape == b.shape:
        yield Prediction(case, np.where(condition.values, a.wide, b.wide))


FAULTY_STEPS = (quotient_with_unchecked_shift, stored_values_compared)
FAULTY_KERNELS = (
    operands_shifted_right_only,
    partial_sums_held_finite,
    sum_from_a_stored_zero,
    power_cast_from_float64,
    rows_taken_for_columns,
)
