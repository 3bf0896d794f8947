"""Real functions of one operand: roots, the logarithm and the exponential, sine and cosine, elu and gelu."""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic, Step, floats, functions
from opconform.arithmetic.activations.curves import CURVE
from opconform.arithmetic.activations.gelu import GELU, float32_gelu, real_gelu
from opconform.arithmetic.activations.libm import EXPM1, LIBM
from opconform.arithmetic.activations.roots import ROOT_MULTIPLIER, newton_rsqrt, truncated_sqrt
from opconform.arithmetic.activations.tables import TABLE, interpolated_table
from opconform.arithmetic.floats import EPSILON, TINY
from opconform.arithmetic.limits import CLAMP, SUBNORMALS
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats
from opconform.ops import rules
from opconform.ops.elementwise import Elementwise
from opconform.ops.features import NUMBER, Features, measure
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import flag
from opconform.ops.signature import Operand, Output, Quantized

_LIBRARY_ERROR = 4 * EPSILON  # of a float32 library function, relative to its result
_INTERPOLATED = USUAL.using(TABLE, interpolated_table)


class Function(Elementwise):
    """Floats follow IEEE 754 outside the function's domain: the root of -1 is NaN, and the logarithm of 0 is -inf."""

    function: Callable[[Floats], Floats]
    is_approximated = True

    def real(self, case: Case) -> Floats:
        return self.function(super().real(case))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return self.real(case)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (SUBNORMALS,)

    def bound(self, case: Case) -> Floats:
        return _LIBRARY_ERROR * np.abs(self.real(case)) + TINY

    def features(self) -> Sequence[Features]:
        return [*super().features(), measure("least_magnitude", NUMBER, _least_magnitude)]


def _least_magnitude(case: Case) -> float:
    return float(np.fmin.reduce(np.abs(case.inputs[0].real), axis=None))


def _square(x: Floats) -> Floats:
    return x * x


class Square(Function):
    name = "square"
    summary = "x · x"
    function = staticmethod(_square)
    types = ("float32",)

    def bound(self, case: Case) -> Floats:
        return floats.sum_bound(1, self.real(case))


class Sin(Function):
    name = "sin"
    summary = "the sine"
    function = staticmethod(functions.sin)
    types = ("float32", "float16")
    real_range = 10.0

    def bound(self, case: Case) -> Floats:
        # What is left of an angle after whole turns is a float32 within ±π, which is off by one of its steps.
        bound: Floats = super().bound(case) + EPSILON * np.minimum(np.abs(case.inputs[0].wide), math.pi)
        return bound


class Cos(Sin):
    name = "cos"
    summary = "the cosine"
    function = staticmethod(functions.cos)


class Tabulated(Function):
    """A function that also takes quantized values, through a table."""

    outputs = (Output(quantized=Quantized.OWN),)
    types: tuple[str, ...] = ("float32", "quantized int8", "quantized int16")
    library_steps: tuple[Step[Any], ...] = (LIBM,)  # those that `entry` takes

    @abstractmethod
    def entry(self, case: Case, arithmetic: Arithmetic, x: Array) -> Array:
        """The function as a kernel computes it for its table, with each step in float32."""

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return self.real(case)
        return self.activate(arithmetic[TABLE](case, partial(self.entry, case, arithmetic)), case, arithmetic)

    def arithmetic(self, case: Case) -> Arithmetic:
        return _INTERPOLATED if case.output.dtype == "int16" else USUAL

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return super().steps(case) if case.output.is_float else (TABLE, *self.library_steps, CLAMP)


class Exp(Tabulated):
    name = "exp"
    summary = "e^x"
    function = staticmethod(floats.exp)
    real_range = 4.0

    def entry(self, case: Case, arithmetic: Arithmetic, x: Array) -> Array:
        return arithmetic[LIBM]("exp", x)


class Log(Tabulated):
    name = "log"
    summary = "the natural logarithm"
    function = staticmethod(functions.log)

    def entry(self, case: Case, arithmetic: Arithmetic, x: Array) -> Array:
        """From 0 down it is the least that the output can hold."""
        y = case.output
        least = np.float32(y.bounds[0] - y.zero_points[0]) * np.float32(y.scales[0])
        return np.where(x > 0, arithmetic[LIBM]("log", x), least)


def _not_negative(case: Case) -> tuple[int, int]:
    x = case.inputs[0]
    return int(x.zero_points[0]), int(x.bounds[1])


class Root(Function):
    """A quantized output has no NaN, so a quantized input below its zero point is invalid."""

    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", "quantized int8", "quantized int16")
    golden: Arithmetic  # of a quantized case

    def operands(self, case: Case) -> tuple[Operand, ...]:
        return (Operand("x", values=_not_negative),) if case.inputs[0].is_quantized else self.inputs

    def check(self, case: Case) -> None:
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return self.real(case)
        return self.activate(arithmetic[CURVE](case, arithmetic), case, arithmetic)

    def arithmetic(self, case: Case) -> Arithmetic:
        return USUAL if case.output.is_float else self.golden

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return super().steps(case) if case.output.is_float else (CURVE, CLAMP)


class Sqrt(Root):
    name = "sqrt"
    summary = "the square root"
    function = staticmethod(functions.sqrt)
    golden = USUAL.using(CURVE, truncated_sqrt)


class Rsqrt(Root):
    name = "rsqrt"
    summary = "1 / √x"
    function = staticmethod(functions.rsqrt)
    golden = USUAL.using(CURVE, newton_rsqrt)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        return arithmetic[ROOT_MULTIPLIER](case.inputs[0].scales, case.output.scales)

    def accumulator_scale(self, case: Case) -> float:
        return 1 / math.sqrt(case.inputs[0].scales[0])

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return super().steps(case) if case.output.is_float else (CURVE, RESCALE, ROOT_MULTIPLIER, CLAMP)


def _elu(x: Floats) -> Floats:
    return np.where(x < 0, functions.expm1(x), x)


class Elu(Tabulated):
    name = "elu"
    summary = "x where it is not negative, else e^x − 1"
    function = staticmethod(_elu)
    types = ("float32", "quantized int8")
    library_steps = (EXPM1, LIBM)
    real_range = 4.0

    def entry(self, case: Case, arithmetic: Arithmetic, x: Array) -> Array:
        return np.where(x < 0, arithmetic[EXPM1](x, arithmetic[LIBM]), x)

    def bound(self, case: Case) -> Floats:
        # The exponential's error is relative to e^x, which is y + 1. The difference is rounded too.
        y = self.real(case)
        return np.where(y < 0, _LIBRARY_ERROR * (y + 1) - EPSILON * y, 0)


class Gelu(Tabulated):
    name = "gelu"
    summary = "x times the normal distribution function of x, or its approximation by tanh"
    attributes = {"approximate": flag(False)}
    types = ("float32", "float16", *rules.QUANTIZED)
    real_range = 6.0

    def real(self, case: Case) -> Floats:
        return real_gelu(case.inputs[0].real, LIBM.usual, case.attrs["approximate"])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return arithmetic[GELU](case.inputs[0].wide, arithmetic[LIBM], case.attrs["approximate"])
        return super().reference(case, arithmetic)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (GELU, LIBM, SUBNORMALS) if case.output.is_float else super().steps(case)

    def entry(self, case: Case, arithmetic: Arithmetic, x: Array) -> Array:
        return float32_gelu(x, arithmetic[LIBM], case.attrs["approximate"])

    def bound(self, case: Case) -> Floats:
        # The gate, 1 + erf or 1 + tanh, is off by up to 8 epsilons and is multiplied by x / 2. Below -6 it is 0.
        x = np.maximum(case.inputs[0].wide, -6)
        bound: Floats = EPSILON * (4 * np.abs(x) + np.abs(self.real(case))) + TINY
        return bound

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            **super().misreadings(),
            "the tanh form is computed for the exact one": attribute_as("approximate", True),
            "the exact form is computed for the tanh one": attribute_as("approximate", False),
        }


OPERATORS = (Sqrt(), Rsqrt(), Square(), Log(), Exp(), Sin(), Cos(), Elu(), Gelu())
