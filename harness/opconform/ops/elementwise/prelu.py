"""prelu: x where it is not negative, else alpha · x, with a tensor of slopes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.activations.signs import SLOPE, slope_below_zero
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import CLAMP, SUBNORMALS
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.elementwise import Elementwise, broadcast_shape
from opconform.ops.parameters import Parameter, Row, flag
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Operand, Output, Quantized

_ALPHA_DTYPES = {"int16": "int8"}  # where it is not the input's
_AXES = {
    "shared_axes": Parameter(
        tuple[int, ...], (), "a list of the axes of shape along which alpha has length 1", draw=Sampler.some_axes
    ),
    "alpha_rank": Parameter(
        int, rules.MAX_RANK, "how many of the last axes alpha has", draw=lambda sampler: sampler.rng.integer(0, 6)
    ),
    "alpha_constant": flag(True),
}


class Prelu(Elementwise):
    name = "prelu"
    summary = "x where it is not negative, else alpha · x; alpha is a tensor that broadcasts to x"
    inputs = (Operand("x"), Operand("alpha", types=("float32", "quantized int8", "quantized uint8")))
    outputs = (Output(quantized=Quantized.OWN),)
    types = ("float32", *rules.QUANTIZED)
    real_range = 2.0

    def check(self, case: Case) -> None:
        x, alpha = case.inputs
        if alpha.dtype != (dtype := _ALPHA_DTYPES.get(x.dtype, x.dtype)):
            raise InvalidCase(f"prelu of {x.dtype} takes an alpha of {dtype}, not {alpha.dtype}", "inputs", 1, "dtype")
        if broadcast_shape([x.shape, alpha.shape]) != x.shape:
            message = f"alpha must broadcast to x's shape {list(x.shape)}; give it no longer and no further axes"
            raise InvalidCase(message, "inputs", 1, "shape")
        rules.require_symmetric_int16(case)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return arithmetic[SLOPE](*(each.wide for each in case.inputs))
        x, alpha = (each.minus_zero_point for each in case.inputs)
        above, below = self.multipliers(case, arithmetic)
        products, multipliers = np.where(x < 0, x * alpha, x), np.where(x < 0, below, above)
        return self.activate(arithmetic[RESCALE](products, multipliers, case.output.zero_points), case, arithmetic)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """Of the values from 0 up, and of the products below."""
        x, alpha = case.inputs
        return arithmetic[MULTIPLIER](x.scales, np.array([1, alpha.scales[0]]), case.output.scales)

    def accumulator_scale(self, case: Case) -> float:
        return float(case.inputs[0].scales[0])

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (SLOPE, SUBNORMALS) if case.output.is_float else (RESCALE, MULTIPLIER, CLAMP)

    def bound(self, case: Case) -> Floats:
        return np.where(case.inputs[0].values < 0, sum_bound(1, np.abs(self.real(case))), 0)

    def real(self, case: Case) -> Floats:
        return slope_below_zero(*(each.real for each in case.inputs))

    def operand_axes(self) -> Mapping[str, Parameter]:
        return _AXES

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        rank, shared = len(x.shape), row["shared_axes"]
        if not all(-rank <= axis < rank for axis in shared):
            raise InvalidCase(f"shape {list(x.shape)} lacks one of the axes {list(shared)} to share alpha along")
        lengths = tuple(1 if {axis, axis - rank} & set(shared) else n for axis, n in enumerate(x.shape))
        shape, dtype = lengths[max(rank - row["alpha_rank"], 0) :], _ALPHA_DTYPES.get(x.dtype, x.dtype)
        return [x, replace(x, dtype=dtype, shape=shape, constant=row["alpha_constant"])]


OPERATORS = (Prelu(),)
