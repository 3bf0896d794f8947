"""Faults of the operators that work along axes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import CLAMP, SUBNORMALS, wraparound
from opconform.arithmetic.reduction.log_softmax import LOG_SOFTMAX, fixed_point_log, fixed_point_log_softmax
from opconform.arithmetic.reduction.norms import NORMALIZE
from opconform.arithmetic.reduction.totals import RUNNING_SUM_BITS, TOTAL
from opconform.arithmetic.scaling.rescale import RESCALE, double_rounding
from opconform.backends.deviations.rescaling import reduced_in_16_bit_lanes, with_wrapped_left_shift
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.judge.deviations.faults import FLOAT, INT8, Prediction, kernel
from opconform.ops.reduction import groups

_PLAIN = ("int32", "int64")
_LOG_OF_NEGATIVE = 572457438  # 8.53 with 26 fractional bits: every negative number saturates to the mantissa -1


def total_in_32_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A sum and its left shift keep their low 32 bits."""

    def total(stored: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
        rescale = with_wrapped_left_shift(double_rounding)
        return rescale(stored - count * x.zero_points, x.scales / y.scales, y.zero_points)

    return arithmetic.using(TOTAL, total)


def stored_total_in_32_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A sum keeps its low 32 bits, and a result that does not fit them becomes -2^31 before the zero point is added."""

    def total(stored: Ints, count: int, x: Tensor, y: Tensor) -> Ints:
        steps = arithmetic[TOTAL](wraparound(stored), count, x, y) - y.zero_points
        return wraparound(np.where(np.abs(steps) < 2**31, steps, -(2**31)) + y.zero_points)

    return arithmetic.using(TOTAL, total)


def unclamped_bytes(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """A uint8 result keeps its low 8 bits."""
    return arithmetic.using(CLAMP, lambda x, low, high: x % 256) if case.output.dtype == "uint8" else arithmetic


def running_sum_from_offset(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """Each running sum starts at minus the input's zero point, and keeps its low 32 bits."""
    start = -case.inputs[0].zero_points[0] << RUNNING_SUM_BITS
    return arithmetic.using(RESCALE, lambda acc, m, z: arithmetic[RESCALE](wraparound(acc + start), m, z))


def exponentials_in_32_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The sum of a log_softmax keeps its low 32 bits."""

    def log_of_sum(total: Ints) -> Ints:
        wrapped = wraparound(total)
        return np.where(wrapped < 0, _LOG_OF_NEGATIVE, fixed_point_log(np.maximum(wrapped, 1)))

    return arithmetic.using(LOG_SOFTMAX, lambda x, y: fixed_point_log_softmax(x, y, log_of_sum))


def integer_squares_in_32_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The sum of squares of a quantized l2_normalization keeps its low 32 bits."""
    return arithmetic.using(NORMALIZE, lambda centred, squares: arithmetic[NORMALIZE](centred, wraparound(squares)))


@kernel("sum", dtypes=INT8)
def sum_in_16_bit_lanes(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Pairs of neighbours go to 32 lanes of 16 bits, in blocks of 16,384 values. The last values of a row do not."""
    yield reduced_in_16_bit_lanes(case, arithmetic[TOTAL])


@kernel("sum", "mean", dtypes=("float16",))
def partial_sums_in_float16(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The right value, give or take half a float16 epsilon of Σ|term| for each addition, in any order.

    A partial sum that float16 cannot hold is infinite, and so is the result. Two of opposite signs give NaN.
    """
    rows, half = groups(np.abs(case.inputs[0].wide), case), case.output.type
    magnitude = rows.mean(axis=1) if case.op == "mean" else rows.sum(axis=1)
    error = half.epsilon / 2 * ((rows.shape[1] + 1) * magnitude + half.least_normal)
    right = ops.wide_reference(case, arithmetic)
    yield Prediction(_with_bound(error.reshape(right.shape)), right)
    terms = groups(case.inputs[0].wide, case)
    high, low = (np.maximum(sign * terms, 0).sum(axis=1).reshape(right.shape) > half.bounds[1] for sign in (1, -1))
    for where, value in ((high, np.inf), (low, -np.inf), (high & low, np.nan)):
        yield Prediction(case, np.where(where, value, right))


def _with_bound(bound: Floats) -> Case:
    """Make a case that has this float bound: a sum of one term for each element."""
    terms = np.asarray(bound / sum_bound(1, np.ones(())), np.float32).reshape(*bound.shape, 1)
    x = Tensor("float32", terms.shape, terms)
    return Case("bound", "sum", {"axes": (-1,), "keep_dims": False}, (x,), (Tensor("float32", bound.shape),))


@kernel("mean", dtypes=_PLAIN)
def mean_of_wrapped_sum(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The sum keeps its low 64 bits."""
    rows = groups(case.inputs[0].wide, case)
    total = rows.sum(axis=1)
    yield _predicted(case, (total - np.fmod(total, rows.shape[1])) // rows.shape[1])


@kernel("sum", "mean", "reduce_prod", dtypes=_PLAIN)
def total_in_float64(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Integers are added or multiplied as float64, a sum with or without Kahan's correction. The result saturates."""
    rows = groups(case.inputs[0].wide, case).astype(np.float64)
    if case.op == "reduce_prod":
        with np.errstate(all="ignore"):
            totals = [np.multiply.accumulate(rows, axis=1)[:, -1]]
    else:
        divisor = rows.shape[1] if case.op == "mean" else 1
        totals = [np.add.accumulate(rows, axis=1)[:, -1] / divisor, _compensated_sum(rows) / divisor]
    low, high = map(int, case.output.bounds)
    for total in totals:
        numbers = np.nan_to_num(total, nan=low)  # an infinite product times 0, as x86 casts it
        whole = [min(max(int(value), low), high) for value in numbers]
        yield _predicted(case, np.array(whole, np.int64))


def _compensated_sum(rows: Floats) -> Floats:
    total, excess = np.zeros(len(rows)), np.zeros(len(rows))
    for column in rows.T:
        term = column - excess
        total, excess = total + term, (total + term - total) - term
    return total


@kernel("reduce_prod", dtypes=("int8", "int16"))
def lone_factor_copied(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A product of one factor is the stored input, whatever the output's quantization."""
    if case.inputs[0].size == case.output.size:
        yield _predicted(case, case.inputs[0].wide)


@kernel("reduce_max", "reduce_min", dtypes=(*FLOAT, "float16"))
def any_term_beside_nan(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A row that holds NaN gives any one of its values, or the one that the search starts from."""
    rows = arithmetic[SUBNORMALS](groups(case.inputs[0].wide, case))
    has_nan, right = np.isnan(rows).any(axis=1), ops.wide_reference(case, arithmetic).ravel()
    sign = -1 if case.op == "reduce_max" else 1
    for value in (sign * np.inf, sign * case.output.bounds[1], *rows.T):
        yield _predicted(case, np.where(has_nan, value, right))


@kernel("arg_max", "arg_min", dtypes=FLOAT)
def any_position_beside_nan(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A row gives any one of its positions if one of four lanes meets only NaN in it."""
    is_nan, right = (
        np.isnan(np.moveaxis(case.inputs[0].wide, case.attrs["axis"], -1)),
        ops.wide_reference(case, arithmetic),
    )
    if (length := is_nan.shape[-1]) >= 4:
        lanes = is_nan[..., : length - length % 4].reshape(*right.shape, -1, 4)
        for position in range(length):
            yield _predicted(case, np.where(lanes.all(axis=-2).any(axis=-1), position, right))


@kernel("top_k", dtypes=FLOAT)
def any_order_beside_nan(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A row that holds NaN gives any of its values, and any of its positions."""
    x, (values, indices) = case.inputs[0].wide, ops.wide_references(case, arithmetic)
    has_nan = np.isnan(x).any(axis=-1, keepdims=True)
    for position in range(x.shape[-1]):
        yield Prediction(case, np.where(has_nan, x[..., position, None], values))
        yield Prediction(case, np.where(has_nan, position, indices), position=1)


@kernel("top_k", dtypes=FLOAT)
def subnormals_tie(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Subnormals are ranked as zeros, and given as they are."""
    x = case.inputs[0]
    flushed = x.with_values(np.where(np.abs(x.values) < x.type.least_normal, np.float32(0), x.values))
    indices = ops.wide_references(case.with_input(0, flushed), arithmetic)[1]
    yield Prediction(case, np.take_along_axis(x.wide, indices, axis=-1))
    yield Prediction(case, indices, position=1)


@kernel("arg_max", "arg_min", dtypes=INT8)
def search_of_unsigned_bytes(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """int8 values are compared as uint8."""
    x = case.inputs[0]
    unsigned = replace(x, dtype="uint8", zero_point=0, data=x.values.view(np.uint8))
    yield _predicted(case, ops.wide_reference(case.with_input(0, unsigned), arithmetic))


@kernel("l2_normalization", dtypes=FLOAT)
def squares_of_a_row_in_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A row whose sum of squares overflows float32 is divided by infinity."""
    x = case.inputs[0].wide
    overflows = np.square(x).sum(axis=-1, keepdims=True) > case.output.bounds[1]
    yield _predicted(case, np.where(overflows & np.isfinite(x), 0, ops.wide_reference(case, arithmetic)))


def _predicted(case: Case, values: Array) -> Prediction:
    return Prediction(case, values.reshape(case.output.shape))


FAULTY_STEPS = (
    total_in_32_bits,
    stored_total_in_32_bits,
    unclamped_bytes,
    running_sum_from_offset,
    exponentials_in_32_bits,
    integer_squares_in_32_bits,
)
FAULTY_KERNELS = (
    sum_in_16_bit_lanes,
    partial_sums_in_float16,
    mean_of_wrapped_sum,
    total_in_float64,
    lone_factor_copied,
    any_term_beside_nan,
    any_position_beside_nan,
    any_order_beside_nan,
    subnormals_tie,
    search_of_unsigned_bytes,
    squares_of_a_row_in_float32,
)
