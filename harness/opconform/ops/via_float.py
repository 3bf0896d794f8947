"""A quantized case as a kernel computes it that dequantizes, works in floats and quantizes again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from opconform.arithmetic.floats import EPSILON
from opconform.core.case import Case
from opconform.core.quantization import UNQUANTIZED
from opconform.core.tensor import Array, Floats, Tensor

Compute = Callable[[Case], Array]


def as_floats(x: Tensor, real: Floats | None = None) -> Tensor:
    """A float32 tensor in place of one of integers. Its values stay float64, so that they are the real ones."""
    return replace(x.with_quantization(UNQUANTIZED), dtype="float32", data=real)


def dequantized(case: Case) -> Case:
    """The case with floats in place of its integers. Those of a plain input stay unless the output has their type."""
    y = case.output
    inputs = (as_floats(x, x.real) if x.is_quantized or x.dtype == y.dtype else x for x in case.inputs)
    return replace(case, inputs=tuple(inputs), outputs=(as_floats(y) if y.type.kind == "integer" else y,))


def dequantizing_error(x: Tensor, real: Tensor) -> Floats:
    """How far each float32 may be from its real value, even as `q · s − z · s`, or as counted from the least value."""
    if x.dtype == real.dtype:
        return np.zeros(x.shape)
    return np.asarray(EPSILON * (np.abs(real.values) + 2 * _offset(x) * x.scales.max()))


def in_steps(real: Floats, y: Tensor) -> tuple[Floats, Floats]:
    """Give real results on the output's scale, with its zero point, and how far float32 may be off in doing that."""
    steps = real / y.scales[0]
    return steps + y.zero_points[0], np.nan_to_num(2 * EPSILON * (np.abs(steps) + _offset(y)), posinf=0)


def _offset(x: Tensor) -> float:
    """The most that a kernel adds to stored values: their zero point, or its distance from the least value."""
    from_least = x.zero_points - x.bounds[0] if x.type.bits <= 16 else 0  # float32 could not count int32 so
    return float(np.maximum(np.abs(x.zero_points), from_least).max())


def moved_one_by_one(compute: Compute, case: Case, errors: Sequence[Floats]) -> Floats:
    """How far the errors of the inputs move a result that follows all elements of one input in one direction."""
    result = compute(case)

    def moves(position: int) -> Iterator[Floats]:
        x = case.inputs[position]
        for sign in (1, -1):
            moved = compute(case.with_input(position, replace(x, data=x.values + sign * errors[position])))
            yield np.nan_to_num(np.abs(moved - result), nan=0, posinf=0)

    return np.asarray(sum(np.maximum(*moves(position)) for position, error in enumerate(errors) if error.any()))


def moved_products(compute: Compute, case: Case, errors: Sequence[Floats]) -> Floats:
    """How far the errors of the inputs move a sum of their products."""
    pairs = list(zip(case.inputs, errors, strict=True))
    exact = tuple(replace(x, data=np.abs(x.values)) for x, _ in pairs)
    grown = tuple(replace(x, data=np.abs(x.values) + error) for x, error in pairs)
    return np.asarray(np.abs(compute(replace(case, inputs=grown)) - compute(replace(case, inputs=exact))))
