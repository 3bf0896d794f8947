"""The two ways to model a runtime's fault, and what x86 makes of the operations that C leaves undefined."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL, Arithmetic
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.floats import EPSILON
from opconform.arithmetic.limits import wraparound
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Floats, Ints
from opconform.judge.bound import bound_of
from opconform.judge.expected import Expected


@dataclass(frozen=True, eq=False)
class Prediction:
    """An output that a faulty kernel may give."""

    case: Case  # the one that it in fact computes, whose float bound applies
    values: Array  # as int64 or float64
    unset: Array = field(default_factory=lambda: np.array(False))  # which of them come from memory that nobody set
    position: int = 0  # among the case's outputs
    leeway: Array | float = 0.0  # an error that the faulty computation may have, where that bound knows nothing of it
    under: Arithmetic = USUAL  # whose behaviours admit further results of that case

    @classmethod
    def of(cls, case: Case, arithmetic: Arithmetic, position: int = 0) -> "Prediction":
        return cls(case, ops.wide_references(case, arithmetic)[position], position=position, under=arithmetic)

    @cached_property
    def expected(self) -> Expected:
        values = self.values.reshape(self.case.outputs[self.position].shape)
        return Expected(self.case, values, "", self.position, self.under)


Predict = Callable[[Case, Arithmetic], Iterator[Prediction]]
FLOAT, INT8, INT16 = ("float32",), ("int8",), ("int16",)
FLOATS, BYTES = ("float32", "float16", "bfloat16"), ("int8", "uint8")
NARROW = ("int8", "uint8", "int16")


@dataclass(frozen=True)
class Kernel:
    """A fault that is more than a changed step: it works out the output itself."""

    predict: Predict
    operators: tuple[str, ...]  # none is all
    dtypes: Container[str]  # of the first input

    @property
    def name(self) -> str:
        return self.predict.__name__

    def takes(self, case: Case) -> bool:
        return (case.op in self.operators or not self.operators) and case.inputs[0].dtype in self.dtypes


def kernel(*operators: str, dtypes: Container[str] = DTYPES) -> Callable[[Predict], Kernel]:
    return lambda predict: Kernel(predict, operators, dtypes)


def shift_left(x: Ints, shift: Ints | int) -> Ints:
    """In 32 bits, by the low five bits of the count."""
    return wraparound(wraparound(x) << (shift % 32))


def shift_right(x: Ints, shift: Ints | int, bits: int = 32) -> Ints:
    """gemmlowp's rounding shift with any count. Its mask is built in 64 bits and cut to the type's."""
    mask = low_bits(np.asarray((np.int64(1) << (shift % 64)) - 1), bits)
    rounded: Ints = (x >> (shift % 32)) + ((x & mask) > (mask >> 1) + (x < 0))
    return rounded


def low_bits(x: Ints, bits: int) -> Ints:
    """As a signed number."""
    return x << (64 - bits) >> (64 - bits)


def short_multiplier_in_64_bits(acc: Ints, m: Floats, z: Ints) -> Ints:
    """`short_multiplier`, where the product wraps in 64 bits and the result in 32."""
    q, e = quantize_multiplier(m)
    product = acc * np.minimum((q + 2**15) >> 16, 2**15 - 1) + (np.int64(1) << ((14 - e) % 64))
    return z + wraparound(product >> ((15 - e) % 64))


def truncations(floats: Case, scale: float, offset: int = 0) -> Iterator[tuple[Floats, Array]]:
    """Cut a float case's results, on this scale, toward zero: once from each end of their bound.

    Each comes with a mask of the elements whose bound is too wide to tell.
    """
    y, steps = floats.output, ops.wide_reference(floats) / scale + offset
    bound = bound_of(floats, 0).at(np.arange(y.size)).reshape(y.shape)
    error = bound / scale + 4 * EPSILON * (np.abs(steps) + 256)
    for sign in (1, -1):
        yield np.trunc(np.nan_to_num(steps + sign * error)), np.asarray(~(error < 0.5))


def rounded_both_ways(case: Case, real: Floats) -> Iterator[Prediction]:
    """Predict real values in a case's quantized output, after its activation: once from each side of a tie."""
    op, y = ops.operator(case.op), case.output
    steps = np.nan_to_num(real / y.scales[0]).clip(-(2**20), 2**20)
    for tie in (1e-3, -1e-3):
        whole = np.rint(steps + tie).astype(np.int64) + y.zero_points[0]
        yield Prediction(case, op.activate(whole, case, op.arithmetic(case)))


def through_floats(case: Case, floats: Case) -> Iterator[Prediction]:
    """Predict what a float case without an activation gives in the output of `case`."""
    if case.output.is_float:
        yield Prediction.of(floats.with_attrs(**case.attrs), ops.operator(case.op).arithmetic(floats))
    else:
        yield from rounded_both_ways(case, ops.wide_reference(floats))


def cast_to_int32(whole: Array) -> Ints:
    """Whatever does not fit, NaN too, becomes -2^31."""
    return np.where(np.abs(whole) < 2**31, whole, -(2**31)).astype(np.int64)
