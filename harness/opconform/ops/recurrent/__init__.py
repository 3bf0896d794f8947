"""Operators with state. Each state is an input, and its new value is an output."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import ordered_matmul
from opconform.arithmetic.scaling.dynamic import INPUT_QUANTIZER
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import operands, rules
from opconform.ops.aiming import Drawn
from opconform.ops.base import Operator
from opconform.ops.misreadings import Edit, common_misreadings
from opconform.ops.parameters import Parameter, choice
from opconform.ops.signature import Operand, Quantized
from opconform.ops.weighted import dynamic

Named = Mapping[str, Tensor]  # a case's inputs, without those that are left out

_LARGEST_DRAWN = 2.0**32
WEIGHTS_DTYPE = choice("usual", "int8")


def weights(name: str, *, optional: bool = False) -> Operand:
    return Operand(name, Quantized.AS_WEIGHTS, optional=optional, constant=True, symmetric=True)


def bias(name: str, *, optional: bool = False) -> Operand:
    return Operand(name, Quantized.AS_BIAS, optional=optional, constant=True)


def product(rows: Array, matrix: Array) -> Array:
    """Multiply `[row, k]` by the transpose of `[column, k]`: exactly, or adding floats from first to last."""
    if rows.dtype.kind == "f":
        return np.asarray(ordered_matmul(rows[None], matrix.T[None])[0])
    return np.asarray(rows @ matrix.T)


def real_product(rows: Floats, matrix: Tensor, arithmetic: Arithmetic) -> Floats:
    """The same for float rows. Beside quantized weights, each row is quantized first, as in a dynamic-range layer."""
    if matrix.is_float:
        return product(rows, matrix.wide)
    whole, scales = arithmetic[INPUT_QUANTIZER](dynamic.flushed(rows))
    return np.asarray((whole @ matrix.wide.T + 0.0) * (scales * matrix.scales))  # the sum is exact, and never -0


def reach(x: Tensor) -> float:
    """The largest magnitude among the real values; 1 if all are 0."""
    return float(np.abs(x.real).max()) or 1.0


def resized(x: Tensor, factor: float) -> Tensor:
    """Multiply the real values: those of floats, or the scale of integers."""
    if x.is_float:
        return x.with_values(np.asarray(x.wide * factor, x.dtype))
    return replace(x, scale=float32(min(max(float(x.scales[0]) * factor, 2.0**-126), 2.0**127)))


def power_of_two(near: float) -> float:
    return math.ldexp(1, math.frexp(near * 1.4)[1] - 1)


class Recurrent(Operator):
    """A matrix states the main input, and the operator's own axes give the shapes and types of the others."""

    states: tuple[str, ...]  # the names of the inputs that are state

    def named(self, case: Case) -> Named:
        return {operand.name: x for operand, x in zip(self.operands(case), case.inputs, strict=True)}

    def with_named(self, case: Case, changed: Named) -> Case:
        inputs = tuple({**self.named(case), **changed}.values())
        return operands.with_shared_quantization(self, replace(case, inputs=inputs))

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {}

    def complete(self, case: Case) -> Case:
        """Make weights and biases constants: a runtime may read them as it prepares."""
        case = super().complete(case)
        pairs = zip(self.operands(case), case.inputs, strict=True)
        return replace(case, inputs=tuple(replace(x, constant=True) if each.constant else x for each, x in pairs))

    def arithmetic(self, case: Case) -> Arithmetic:
        return dynamic.golden_arithmetic(asymmetric=dynamic.is_asymmetric(case))

    def check_dynamic_range(self, case: Case) -> None:
        x = case.inputs[0]
        if dynamic.is_dynamic(case) and x.data is not None:
            dynamic.check(case, x.data.reshape(-1, x.shape[-1]))

    def fault(self, case: Case, name: str, message: str, *where: str) -> InvalidCase:
        return InvalidCase(message, "inputs", list(self.named(case)).index(name), *where)

    def require_types(self, case: Case, types: Mapping[str, Sequence[str]]) -> None:
        """Require each of these inputs to have one of its types, and one scale at most."""
        for position, (name, x) in enumerate(self.named(case).items()):
            if name in types:
                rules.require_type(case, types[name], position, name)
            if not x.quantization.is_per_tensor:
                raise self.fault(case, name, f"{self.name} is not quantized per channel; give one number", "scale")
        for operand, x in zip(self.operands(case), case.inputs, strict=True):
            if operand.quantized in (Quantized.AS_WEIGHTS, Quantized.AS_BIAS) and x.zero_point:
                raise self.fault(
                    case, operand.name, f"{operand.name} is symmetric; set the zero point to 0", "zero_point"
                )
        rules.require_symmetric_int16(case)

    def require_shapes(self, case: Case, shapes: Mapping[str, Shape]) -> None:
        for name, x in self.named(case).items():
            if x.shape != shapes.get(name, x.shape):
                message = f"{name} has shape {list(x.shape)}; give it {list(shapes[name])}"
                raise self.fault(case, name, message, "shape")

    def require_matrices(self, case: Case, *names: str) -> None:
        for name in names:
            rules.require_rank(case, 2, 2, list(self.named(case)).index(name))

    def require_bias_scale(self, case: Case, name: str, *factors: str) -> None:
        """Require that a bias which states a scale states the product of these inputs' scales."""
        given = self.named(case)
        if name in given and given[name].is_quantized:
            scale = math.prod(float(given[factor].scales[0]) for factor in factors)
            if not math.isclose(given[name].scales[0], scale, rel_tol=1e-5):
                message = f"{name} has the scale of {' times that of '.join(factors)}, {scale:.9g}; leave it out"
                raise self.fault(case, name, message, "scale")

    def free(self, case: Case, drawn: Drawn) -> dict[str, Tensor]:
        """The inputs whose size a spec leaves open, with floats made finite and small enough to multiply."""
        found = {}
        for (name, x), values, scale in zip(self.named(case).items(), drawn.values, drawn.scales, strict=True):
            if x.is_float and values:
                found[name] = x.with_values(np.nan_to_num(x.values).clip(-_LARGEST_DRAWN, _LARGEST_DRAWN))
            elif scale if x.is_quantized else values:
                found[name] = x
        return found

    def misreadings(self) -> Mapping[str, Edit]:
        return {**common_misreadings(self), "the initial state is ignored": self._from_rest}

    def _from_rest(self, case: Case) -> Iterator[Case]:
        given = self.named(case)
        rest: dict[str, Any] = {
            name: given[name].with_values(np.full_like(given[name].values, given[name].zero_point))
            for name in self.states
        }
        yield self.with_named(case, rest)
        yield from (self.with_named(case, {name: x}) for name, x in rest.items() if len(rest) > 1)
