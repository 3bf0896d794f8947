"""Tables whose entries or slopes leave their types, and float kernels that go wrong at the ends of their range."""

from collections.abc import Iterator

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.roots import truncated_sqrt
from opconform.arithmetic.activations.tables import TABLE, Function, interpolate, knots
from opconform.arithmetic.fixed_point import to_ints
from opconform.arithmetic.floats import TINY
from opconform.arithmetic.limits import wraparound
from opconform.arithmetic.tails import Leftover
from opconform.core.case import Case
from opconform.core.quantization import Quantization
from opconform.core.tensor import Ints
from opconform.judge.deviations.faults import FLOAT, INT16, Prediction, cast_to_int32, kernel, low_bits


@kernel("dequantize")
def first_scale_for_all(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Every element takes the first scale and the first zero point."""
    x = case.inputs[0]
    if not x.quantization.is_per_tensor:
        first = Quantization(float(x.scales[0]), int(x.zero_points[0]))
        yield Prediction.of(case.with_input(0, x.with_quantization(first)), arithmetic)


@kernel("exp", "log", "gelu", dtypes=INT16)
def table_in_16_bits(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A knot that is NaN becomes 0. The difference of two knots, and the result, keep their low 16 bits."""

    def look_up(case: Case, function: Function) -> Ints:
        table = to_ints(np.nan_to_num(np.clip(knots(case, function)[1], -32768, 32767)))
        return low_bits(interpolate(table, low_bits(np.diff(table), 16), case.inputs[0].wide), 16)

    yield Prediction.of(case, arithmetic.using(TABLE, look_up))


@kernel("sqrt")
def root_cast_to_int32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The root over the output's scale is cast to int32, and gets its zero point there, before the clamp."""
    y = case.output
    steps = cast_to_int32(truncated_sqrt(case, arithmetic) - y.zero_points)
    yield Prediction(case, np.clip(wraparound(steps + y.zero_points), *y.bounds))


@kernel("exp", dtypes=FLOAT)
def exp_of_nan_as_zero(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """NaN counts as an input far below 0."""
    yield Prediction(case, np.where(np.isnan(case.inputs[0].wide), 0, ops.wide_reference(case, arithmetic)))


@kernel("log", dtypes=FLOAT)
def log_of_nan_as_a_number(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """NaN counts as an input just beyond the greatest float."""
    yield Prediction(
        case, np.where(np.isnan(case.inputs[0].wide), np.float32(88.78173), ops.wide_reference(case, arithmetic))
    )


@kernel("log", dtypes=FLOAT)
def log_tail_reads_subnormals(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """After the last whole vector of 8, a negative subnormal gives NaN, and a positive one the logarithm of 2^-150."""
    x = case.inputs[0].wide
    is_read = Leftover(8, x.size).mask(x.shape) & (x != 0) & (np.abs(x) < TINY)
    wrong = np.where(x < 0, np.nan, np.float32(-103.97208))
    yield Prediction(case, np.where(is_read, wrong, ops.wide_reference(case, arithmetic)))


@kernel("gelu", dtypes=("float16",))
def gate_left_ajar(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """From -4 down, the input is multiplied by a constant."""
    x = case.inputs[0].wide
    yield Prediction(case, np.where(x <= -4, x * 0.00053999, ops.wide_reference(case, arithmetic)))


FAULTY_KERNELS = (
    table_in_16_bits,
    root_cast_to_int32,
    exp_of_nan_as_zero,
    log_of_nan_as_a_number,
    log_tail_reads_subnormals,
    gate_left_ajar,
    first_scale_for_all,
)
