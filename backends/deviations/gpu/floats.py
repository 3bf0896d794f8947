"""What WebGPU leaves open about floats, as LiteRT's GPU accelerator shows it on the software driver SwiftShader."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON, TINY
from opconform.backends.deviations.gpu.operands import BINARY, misread
from opconform.backends.deviations.quotients import floor_of_an_inexact_quotient
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.judge.deviations.faults import BYTES, FLOAT, Prediction, kernel, through_floats


@kernel("floor_div", "floor_mod", dtypes=FLOAT)
def inexact_floor_of_misread_operands(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """`floor_of_an_inexact_quotient`, of the operands as `operands_misread` has them."""
    for each in misread(case):
        yield from floor_of_an_inexact_quotient.predict(each, arithmetic)


def _reads_what_is_not_finite(case: Case) -> Array:
    spoilt = [~np.isfinite(x.wide) for x in case.inputs]
    if case.op in BINARY:
        return np.asarray(spoilt[0] | spoilt[1])
    if len(spoilt) == 1 and spoilt[0].shape == case.output.shape and not case.output.is_float:
        return spoilt[0]
    marked = (
        replace(x, data=np.where(mask, np.nan, x.values).astype(x.dtype)) if mask.any() else x
        for x, mask in zip(case.inputs, spoilt, strict=True)
    )
    return np.isnan(ops.wide_references(replace(case, inputs=tuple(marked)))[0])


@kernel()
def anything_from_what_is_not_finite(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An element may be anything if it is not finite, or reads an input that is not.

    Two float16 are packed into one word, and the bits of such a first one spill into the second.
    """
    for each in misread(case):
        right = Prediction.of(each, arithmetic)
        unset = np.array(_reads_what_is_not_finite(each) | ~np.isfinite(right.expected.values.astype(np.float64)))
        if "float16" in (case.inputs[0].dtype, case.output.dtype):
            unset.flat[1:] |= unset.flat[:-1]
        yield from (right, replace(right, unset=unset))


@kernel(dtypes=BYTES)
def far_result_at_either_end(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A result that is no int32 on the output's scale is cast to one before its clamp."""
    if case.output.dtype in BYTES and (floats := ops.in_floats(case)):
        is_far = ~(np.abs(ops.wide_reference(floats) / case.output.scales[0]) < 2**31 - 2**10)
        right = ops.wide_reference(case, arithmetic)
        for end in case.output.bounds:
            yield Prediction(case, np.where(is_far, int(end), right))


@kernel("log", "pow", dtypes=(*FLOAT, *BYTES))
def logarithm_of_the_magnitude(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A logarithm drops its input's sign, and has an absolute error. That of 0 is finite. A power is made of it."""
    for floats in misread(ops.in_floats(case) or case):
        x = floats.inputs[0]
        positive = floats.with_input(0, replace(x, data=np.abs(x.values)))
        if not case.output.is_float:
            yield from through_floats(case, positive)
            continue
        result = Prediction.of(positive, arithmetic)
        error = 4 * EPSILON * (1 + np.abs(np.log(np.abs(x.wide))))
        if case.op == "pow":
            error = (4 * EPSILON + error * np.abs(floats.inputs[1].wide)) * result.values
        yield replace(result, leeway=np.nan_to_num(error, posinf=0), unset=np.abs(x.values) < TINY)


FAULTY_KERNELS = (
    inexact_floor_of_misread_operands,
    anything_from_what_is_not_finite,
    far_result_at_either_end,
    logarithm_of_the_magnitude,
)
