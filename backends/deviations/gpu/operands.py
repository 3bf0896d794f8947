"""How LiteRT's GPU accelerator misreads the two operands of an elementwise operator."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor
from opconform.judge.deviations.faults import BYTES, Prediction, cast_to_int32, kernel, rounded_both_ways

BINARY = (
    *("add", "sub", "mul", "div", "floor_div", "floor_mod", "pow", "maximum", "minimum", "squared_difference"),
    *("less", "less_equal", "greater", "greater_equal", "equal", "not_equal", "logical_and", "logical_or"),
)


def _first_axis_as_batch(x: Tensor, y: Tensor) -> Array:
    """Put the missing axes after the first one."""
    return x.values.reshape(x.shape[0], *[1] * (len(y.shape) - len(x.shape)), *x.shape[1:])


def _float_reading(x: Tensor, other: Tensor, y: Tensor) -> Array:
    """Beside a constant, which the GPU holds as floats."""
    if x.constant and len(x.shape) == len(y.shape) == 4 and other.shape[:1] in ((), (1,)):
        column, batch = np.divmod(np.arange(x.shape[2]), x.shape[0])  # they are stored side by side
        return x.values[batch, :, column].swapaxes(0, 1)[None]
    if x.constant and 0 < len(x.shape) == len(y.shape) < 4:
        return x.values[:1]
    if other.constant and 0 < len(x.shape) < len(y.shape):
        return _first_axis_as_batch(x, y)[: None if x.shape[0] == y.shape[0] else 1]
    return x.values


def _read_on(values: Array, batches: int) -> Array:
    """Batches are stored side by side, so those that are missing come from the next column, or are 0 past the last."""
    own, height, width, channels = values.shape
    rows = np.pad(values.transpose(1, 2, 0, 3).reshape(height, -1, channels), [(0, 0), (0, batches), (0, 0)])
    return rows[:, np.arange(batches)[:, None] + own * np.arange(width)].swapaxes(0, 1)


def _int32_readings(x: Tensor, other: Tensor, y: Tensor) -> Iterator[Array]:
    layouts = [x.values]
    if (x.constant or other.constant) and 0 < len(x.shape) < len(y.shape):
        batches = _first_axis_as_batch(x, y)
        layouts = [batches.take(np.arange(y.shape[0]), axis=0, mode="clip"), batches[:1]]
        if len(y.shape) == 4 and 1 < len(batches) < y.shape[0]:
            layouts.append(_read_on(batches, y.shape[0]))
    for values in layouts:
        yield from (values, cast_to_int32(values.astype(np.float32)).astype(x.dtype))


def misread(case: Case) -> Iterator[Case]:
    """Yield the cases that the kernel may compute in place of this one."""
    if case.op not in BINARY:
        yield case
        return
    (a, b), y = case.inputs, case.output
    if a.dtype in ("int32", "bool"):
        pairs = list(product(_int32_readings(a, b, y), _int32_readings(b, a, y)))
        if a.constant and a.size > 1 and b.shape == y.shape:
            pairs = [(second, first) for first, second in pairs]
    else:
        pairs = [(_float_reading(a, b, y), _float_reading(b, a, y))]
    for pair in pairs:
        spread = (x.with_values(np.broadcast_to(values, y.shape)) for x, values in zip((a, b), pair, strict=True))
        yield replace(case, inputs=tuple(spread))


@kernel(*BINARY)
def operands_misread(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An operand's first axis is the batch. An int32 may pass through a float32, and a constant one may come second."""
    return (Prediction.of(each, arithmetic) for each in misread(case))


@kernel("add_n")
def constant_terms_misread(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each constant is misread as that of an `add` is."""
    first, y = case.inputs[0], case.output
    terms = (x.with_values(np.broadcast_to(_float_reading(x, first, y), y.shape)) for x in case.inputs[1:])
    yield Prediction.of(replace(case, inputs=(first, *terms)), arithmetic)


@kernel(*BINARY, dtypes=BYTES)
def operator_skipped(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The output is the operand that has all axes, on the output's scale. If that is broadcast too, it is 0."""
    x, y = max(case.inputs, key=lambda each: len(each.shape)), case.output
    if y.is_quantized:
        for each in (case, case.with_attrs(activation="none")) if "activation" in case.attrs else (case,):
            yield from rounded_both_ways(each, x.real if x.shape == y.shape else np.zeros(y.shape))


FAULTY_KERNELS = (operands_misread, constant_terms_misread, operator_skipped)
