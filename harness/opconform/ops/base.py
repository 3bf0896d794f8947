"""What every operator declares."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints, Shape, Tensor

REQUIRED: Any = ...


@dataclass(frozen=True)
class Parameter:
    """An attribute, or an axis of a matrix. `kind` is a type for pydantic; `takes` says it in words."""

    kind: Any
    default: Any
    takes: str
    only_with: tuple[str, str] | None = None  # it has a meaning only where that attribute has that value

    def is_default(self, value: Any) -> bool:
        """Also where the default stands for all axes."""
        return bool(value == self.default or (isinstance(value, tuple) and set(value) == {self.default}))


@dataclass(frozen=True, eq=False)
class Refinement:
    """A tighter bound that costs too much to work out for every element."""

    least: Floats  # what it is at least, in the output's shape
    at: Callable[[Ints], Floats]  # what it is, for some elements of the flattened output


class Operator(ABC):
    name: str
    summary: str
    aliases: tuple[str, ...] = ()  # TFLite's names, in lower case
    alias_implies: Mapping[str, tuple[str, tuple[str, ...]]] = {}  # an attribute, and the values that fit that name
    inputs: tuple[str, ...] = ("x",)
    has_weights: bool = False  # the inputs are x, weights and an optional bias; the last two are constants
    variadic: bool = False  # it takes any number of `inputs` from one, all of one type and quantization
    only_moves: bool = False  # each output element is a copy of an input element
    attributes: Mapping[str, Parameter] = {}

    # The definition.

    def complete(self, case: Case) -> Case:
        """Fill in what a spec may leave out. The case may be invalid."""
        return replace(case, inputs=tuple(replace(x, layout=None) if x.layout else x for x in case.inputs))

    def default_output(self, x: Tensor) -> Tensor:
        """The output's type and quantization where a spec is silent."""
        return Tensor(x.dtype, x.shape, scale=x.scale, zero_point=x.zero_point)

    @abstractmethod
    def check(self, case: Case) -> None:
        """Raise `InvalidCase` unless the case is valid, its output's shape aside."""

    def output_shape(self, case: Case) -> Shape:
        return case.inputs[0].shape

    @abstractmethod
    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        """The output of a valid case, in the output's layout, as int64 or float64."""

    def bound(self, case: Case) -> Floats:
        """How far each element of a float output may be from the reference. 0 where values are only moved."""
        return np.zeros(())

    def refinement(self, case: Case) -> Refinement | None:
        """Where there is one, the lesser of it and `bound` counts."""
        return None

    def arithmetic(self, case: Case) -> Arithmetic:
        """The golden arithmetic of this case."""
        return USUAL

    def steps(self, case: Case) -> tuple[str, ...]:
        """The steps of an `Arithmetic` that this case takes, the most telling first."""
        return ()

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """The real multipliers that the case rescales by."""
        return np.zeros(0)

    # What a matrix needs to generate cases.

    axes: Mapping[str, Parameter] = {}  # beyond the attributes and those that every matrix has
    combines: Literal["sum", "product"] | None = None  # how the inputs meet, if the output has a scale of its own
    reach: float | None = None  # how far from 0 real inputs must go to meet every bend of the function
    rescales_int32: bool = False  # else a matrix's int32 holds plain integers

    def sketch(self, x: Tensor, row: Mapping[str, Any]) -> tuple[Tensor, ...]:
        """The inputs that a row of a matrix describes, without values. A scale of 1 stands for one yet to be drawn."""
        return (x,)

    def sketch_output(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        """What a row of a matrix says of the output."""
        return {}

    def unit(self, inputs: Sequence[Tensor]) -> float:
        """The real multiplier is this over the output's scale; of several channels, the largest."""
        largest = [max(x.scale) if isinstance(x.scale, tuple) else x.scale or 1.0 for x in inputs[:2]]
        return math.prod(largest) if self.combines == "product" else max(largest)

    def terms(self, case: Case) -> int:
        """How many terms make one output element."""
        return 1

    def real(self, case: Case) -> Floats:
        """The real results before activation and rounding, in any order. Output scales are fitted to them."""
        x = case.inputs[0]
        real: Floats = x.minus_zero_point * x.scales
        return real
