"""Kernels that compute plain integers in a type that cannot hold them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON
from opconform.arithmetic.limits import wraparound
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Tensor
from opconform.judge.bound import bound_of
from opconform.judge.deviations.faults import Prediction, cast_to_int32, kernel
from opconform.ops.reduction import groups
from opconform.ops.via_float import as_floats

_LOW, _HIGH = map(int, DTYPES["int32"].bounds)
_COMPUTING = (
    *("add", "sub", "mul", "div", "floor_div", "pow", "maximum", "minimum", "squared_difference", "add_n"),
    *("less", "less_equal", "greater", "greater_equal", "equal", "not_equal", "neg", "abs"),
    *("sum", "mean", "reduce_prod", "reduce_max", "reduce_min", "cumsum", "arg_max", "arg_min", "top_k", "reverse"),
)


@kernel(*_COMPUTING, dtypes=("int32",))
def int32_in_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The inputs are rounded to float32, and the result of the float operator is cast back, or saturates."""
    inputs = tuple(as_floats(x, x.values.astype(np.float32)) for x in case.inputs)
    declared = zip(ops.operator(case.op).results(case), case.outputs, strict=True)
    floats = replace(case, inputs=inputs, outputs=tuple(y if each.types else as_floats(y) for each, y in declared))
    for position, (real, y) in enumerate(zip(ops.wide_references(floats), floats.outputs, strict=True)):
        if not y.is_float:
            yield Prediction(case, real, position=position)
            continue
        leeway = np.floor(bound_of(floats, position).at(np.arange(y.size)).reshape(y.shape))
        for whole in (np.trunc(real.astype(np.float32)), np.rint(real.astype(np.float32))):
            for cast in (cast_to_int32(whole), np.nan_to_num(whole.astype(np.float64)).clip(_LOW, _HIGH)):
                yield Prediction(case, cast.astype(np.int64), _overflows_midway(case), position, leeway)


def _overflows_midway(case: Case) -> Array:
    """Where a partial result may be cast from beyond int32, which depends on the order."""
    if case.op in ("reduce_max", "reduce_min"):
        return np.reshape(groups(case.inputs[0].wide, case).max(axis=1) > _HIGH - 64, case.output.shape)
    if case.op not in ("sum", "mean"):
        return np.array(False)
    return np.reshape(groups(np.abs(case.inputs[0].wide), case).sum(axis=1) > _HIGH - 64, case.output.shape)


@kernel("floor_mod", dtypes=("int32",))
def remainder_in_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The divisor times the quotient is taken off the dividend in float32, which may also leave a divisor too many."""
    (a, b), right = (x.wide for x in case.inputs), ops.wide_reference(case, arithmetic)
    leeway = np.where(np.maximum(np.abs(a), np.abs(b)) >= 2**24, 2 * EPSILON * (np.abs(a) + np.abs(b)), 0)
    for more in (0, 1, -1):
        yield Prediction(case, np.where(b, right + more * b * (leeway > 0), _LOW).clip(_LOW, _HIGH), leeway=leeway)


@kernel("top_k", dtypes=("int8", "uint8", "int16", "int32", "float32"))
def ties_in_any_order(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each position is that of some value that is equal, as a float32, to the right one."""
    x, (values, indices) = case.inputs[0].values.astype(np.float32), ops.wide_references(case, arithmetic)
    for position in range(x.shape[-1]):
        yield Prediction(
            case, np.where(x[..., position, None] == values.astype(np.float32), position, indices), position=1
        )


def _narrowed(x: Tensor, values: Array | None) -> Tensor:
    return replace(x, dtype="int32", data=values) if x.dtype == "int64" else x


@kernel()
def int64_in_int32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """An int64 input keeps its low 32 bits, and a constant saturates. The kernel is that of int32."""
    inputs = tuple(
        _narrowed(x, x.values.clip(_LOW, _HIGH) if x.constant else wraparound(x.values)) if x.dtype == "int64" else x
        for x in case.inputs
    )
    narrow = replace(case, inputs=inputs, outputs=tuple(_narrowed(y, None) for y in case.outputs))
    if case.op == "cast" and case.inputs[0].is_float and case.output.dtype == "int64":
        yield Prediction(case, cast_to_int32(np.trunc(case.inputs[0].wide)))
        yield Prediction(case, ops.wide_reference(case).clip(_LOW, _HIGH))
    if not any(x.dtype == "int64" for x in case.inputs):
        return
    for position, values in enumerate(ops.wide_references(narrow, arithmetic)):
        yield Prediction(case, values, position=position)
    for fault in (fault for fault in _OF_INT32 if fault.takes(narrow)):
        yield from (replace(each, case=case) for each in fault.predict(narrow, arithmetic))


@kernel("pad", dtypes=("int32",))
def fill_through_float32(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The value to pad with is rounded to float32 and cast back, so the greatest int32 becomes the least."""
    right = ops.wide_reference(case, arithmetic)
    is_padding = np.asarray(ops.operator(case.op).touches_padding(case))
    yield Prediction(case, np.where(is_padding, cast_to_int32(right.astype(np.float32)), right))


_OF_INT32 = (int32_in_float32, remainder_in_float32, ties_in_any_order, fill_through_float32)
FAULTY_KERNELS = (*_OF_INT32, int64_in_int32)
