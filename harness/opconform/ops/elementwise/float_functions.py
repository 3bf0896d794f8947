"""Functions of one operand that have no quantized form: erf, softplus, reciprocal, hard_sigmoid and clip."""

from collections.abc import Mapping

import numpy as np

from opconform.arithmetic import Arithmetic, functions
from opconform.arithmetic.floats import EPSILON, TINY, sum_bound
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array, Floats
from opconform.errors import InvalidCase
from opconform.ops.elementwise import Elementwise
from opconform.ops.elementwise.functions import Function
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import real
from opconform.ops.signature import Operand


class Erf(Function):
    name = "erf"
    summary = "the error function"
    function = staticmethod(functions.erf)
    types = ("float32",)
    real_range = 4.0


class Softplus(Function):
    name = "softplus"
    summary = "log(1 + e^x)"
    function = staticmethod(functions.softplus)
    types = ("float32",)
    real_range = 20.0

    def bound(self, case: Case) -> Floats:
        # A kernel may round 1 + e^x, and that error passes through the logarithm whole.
        return super().bound(case) + EPSILON


class Reciprocal(Function):
    name = "reciprocal"
    summary = "1 / x"
    inputs = (Operand("x", redraw=lambda case: np.where(case.inputs[0].values == 0, 1, case.inputs[0].values)),)
    function = staticmethod(lambda x: 1 / x)
    types = ("float32",)


class HardSigmoid(Elementwise):
    name = "hard_sigmoid"
    summary = "alpha · x + beta, clamped to [0, 1]"
    aliases = ("hardsigmoid",)
    attributes = {"alpha": real(0.2), "beta": real(0.5)}
    types = ("float32",)
    real_range = 6.0

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.asarray(np.clip(case.attrs["alpha"] * case.inputs[0].wide + case.attrs["beta"], 0, 1))

    def bound(self, case: Case) -> Floats:
        product, beta = case.attrs["alpha"] * case.inputs[0].wide, case.attrs["beta"]
        clamped_by = np.abs(product + beta - np.clip(product + beta, 0, 1))
        return np.asarray(np.maximum(sum_bound(2, np.abs(product) + abs(beta)) - clamped_by, 0) + TINY)

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            **super().misreadings(),
            "alpha is taken as 0.2": attribute_as("alpha", self.attributes["alpha"].default),
        }


class Clip(Elementwise):
    name = "clip"
    summary = "x, clamped to [low, high]"
    attributes = {"low": real(-FLOAT32_MAX), "high": real(FLOAT32_MAX)}
    types = ("float32",)
    real_range = 8.0

    def check(self, case: Case) -> None:
        if case.attrs["low"] > case.attrs["high"]:
            raise InvalidCase("low is above high; swap them", "attrs", "low")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return np.asarray(np.clip(case.inputs[0].wide, case.attrs["low"], case.attrs["high"]))


OPERATORS = (Erf(), Softplus(), Reciprocal(), HardSigmoid(), Clip())
