"""What every operator declares. A family of operators supplies defaults, and an operator overrides what is its own."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic, Step
from opconform.arithmetic.limits import SUBNORMALS
from opconform.arithmetic.scaling.multiplier import stated_multipliers
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats, Ints, Shape, Tensor
from opconform.ops import aiming, operands, rules, via_float
from opconform.ops.activation import Activation, FusedActivation, clamp, clamp_range, input_range
from opconform.ops.features import Features, common_features
from opconform.ops.misreadings import Edit, common_misreadings
from opconform.ops.parameters import REQUIRED, Parameter, Row
from opconform.ops.reads import Element, Footprint, Place, Reads
from opconform.ops.signature import Like, Operand, Output, Quantized, spelled_out

__all__ = ["REQUIRED", "Like", "Operand", "Operator", "Output", "Parameter", "Quantized", "Refinement"]

PerOutput = Array | Sequence[Array]  # one array, or one for each of several outputs


@dataclass(frozen=True, eq=False)
class Refinement:
    """A tighter bound that costs too much to work out for every element."""

    least: Floats  # what it is at least, in the output's shape
    at: Callable[[Ints], Floats]  # what it is, for some elements of the flattened output


class Operator(ABC):
    """Only `name`, `summary` and `reference` have no default."""

    name: str
    summary: str
    aliases: tuple[str, ...] = ()  # TFLite's names, in lower case
    alias_implies: Mapping[str, tuple[str, tuple[str, ...]]] = {}  # an attribute, and the values that fit that name

    # The signature. A case that does not fit it is invalid before `check` sees it.

    inputs: tuple[Operand, ...] = (Operand("x"),)
    outputs: tuple[Output, ...] = (Output(),)
    attributes: Mapping[str, Parameter] = {}
    types: tuple[str, ...] = ()  # of the main input, such as "float32" or "quantized int8"; none leaves it to `check`
    later_types: tuple[str, ...] = ()  # those of them that an earlier release refused; see `is_later_addition`
    ranks: tuple[int, int] = (0, rules.MAX_RANK)  # the least and the most axes of the main input
    factors: tuple[str, ...] = ()  # the two inputs that are multiplied, if any, so that their scales multiply too

    def __init_subclass__(cls) -> None:
        """Let a plain name stand for an `Operand`."""
        if isinstance(cls.inputs, tuple | list):  # anything else is refused when the operator is registered
            cls.inputs = tuple(Operand(each) if isinstance(each, str) else each for each in cls.inputs)

    # The definition.

    def complete(self, case: Case) -> Case:
        """Fill in what a spec may leave out. The case may be invalid. Only windows give a meaning to layouts."""
        inputs, outputs = (
            tuple(replace(x, layout=None) if x.layout else x for x in tensors)
            for tensors in (case.inputs, case.outputs)
        )
        return replace(case, inputs=inputs, outputs=outputs)

    def default_output(self, x: Tensor) -> Tensor:
        """The type and quantization of an output that is `OWN` or `FIXED`, where a spec is silent."""
        return Tensor(
            x.dtype, x.shape, scale=x.scale if x.quantization.is_per_tensor else 1.0, zero_point=int(x.zero_points[0])
        )

    def check_types(self, case: Case) -> None:
        """Raise `InvalidCase` unless the inputs' types and quantization fit. It is the first check."""
        operands.check_inputs(self, case)

    def check(self, case: Case) -> None:  # noqa: B027 (the signature may say it all)
        """Raise `InvalidCase` if the case breaks a rule that the signature cannot state. It may lack values."""

    def output_shape(self, case: Case) -> Shape:
        return self.main_input(case).shape

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        """Override this one where outputs differ in shape or in number."""
        return [self.output_shape(case)] * len(self.outputs)

    @abstractmethod
    def reference(self, case: Case, arithmetic: Arithmetic) -> PerOutput:
        """Compute the output of a valid case, in the output's layout, as int64 or float64."""

    def compute(self, case: Case, arithmetic: Arithmetic) -> PerOutput:
        """Run the reference, with subnormal floats treated as the arithmetic says on the way in and out."""
        if (flush := arithmetic[SUBNORMALS]) is SUBNORMALS.usual:
            return self.reference(case, arithmetic)
        inputs = tuple(replace(x, data=flush(x.values)) if x.is_float else x for x in case.inputs)
        results = per_output(self.reference(replace(case, inputs=inputs), arithmetic))
        return [flush(values) if y.is_float else values for values, y in zip(results, case.outputs, strict=True)]

    def bound(self, case: Case) -> PerOutput:
        """How far each element of a float output may be from the reference, if it is computed in float32.

        0 demands the nearest float. Otherwise a narrower type gets half of its own step besides.
        """
        return np.zeros(())

    def refinement(self, case: Case) -> Refinement | None:
        """A tighter bound for the first output. Where there is one, the lesser of it and `bound` counts."""
        return None

    def arithmetic(self, case: Case) -> Arithmetic:
        """The golden arithmetic of this case."""
        return USUAL

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        """The steps of the arithmetic that this case takes, the most telling first."""
        return ()

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """The real multipliers that the case requantizes by."""
        return np.zeros(0)

    def real(self, case: Case) -> Floats:
        """The real results before activation and rounding, in any order. An output's own scale is fitted to them."""
        return self.main_input(case).real

    def real_of(self, case: Case, position: int) -> Floats:
        """Override this one where several outputs have scales of their own."""
        return self.real(case)

    def terms(self, case: Case) -> int:
        """How many terms make one output element."""
        return 1

    # What the behaviours of floats need. docs/guides/floats.md explains them.

    def in_floats(self, case: Case) -> Case | None:
        """The case on the real numbers that its integers stand for. None unless its output is their rounded result."""
        rounds = len(case.outputs) == 1 and self.outputs[0].quantized in (Quantized.OWN, Quantized.FIXED)
        if not rounds or not case.output.is_quantized or stated_multipliers(case) is not None:
            return None
        return via_float.dequantized(case) if "float32" in self.main_types else None

    def propagated_error(self, case: Case, errors: Sequence[Floats]) -> Floats:
        """How far the output of a float case moves, at most, if each input is off by so much.

        Override it unless the output follows all elements of an input in one direction.
        """
        return via_float.moved_one_by_one(self.usual_output, case, errors)

    sums_terms = False  # each output of a float case is one sum, whose terms `summands` gives

    def summands(self, case: Case) -> Callable[[Ints], Floats]:
        """Make a function from elements of the flattened output to their `[element, term]`."""
        raise NotImplementedError

    def winograd_bound(self, case: Case) -> Floats | None:
        """How far Winograd's method may be off, if it can compute this float case."""
        return None

    def usual_output(self, case: Case) -> Array:
        return np.reshape(per_output(self.reference(case, USUAL))[0], case.output.shape)

    # Generating cases.

    axes: Mapping[str, Parameter] = {}  # of a matrix, beyond the attributes and those that every matrix has
    real_range: float | None = None  # how far from 0 real inputs must go to meet every bend of the function

    def operand_axes(self) -> Mapping[str, Parameter]:
        """The axes of a matrix that `matrix_inputs` reads. Override both or neither."""
        return operands.matrix_axes(self)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        """Build a row's inputs around the main one, without values. A scale of 1 stands for one yet to be drawn."""
        return operands.matrix_inputs(self, x, row)

    def matrix_output(self, row: Row) -> Mapping[str, Any]:
        """What a row says of the first output, as fields of a `Tensor`."""
        return {}

    def conditioned(self, case: Case, drawn: aiming.Drawn) -> Case:
        """Resize what was drawn, where inputs must suit each other. The outputs' scales are fitted afterwards."""
        return case

    def aim(self, case: Case, drawn: aiming.Drawn, rng: RandomGenerator, *, fine: bool) -> Case:
        """Move what was drawn, so that results lie right at a rounding boundary: `values: steps` or `fine_steps`."""
        return aiming.with_aimed_scale(self, case) if drawn.output_scale else case

    def is_later_addition(self, case: Case) -> bool:
        """Whether an earlier release found this case invalid. A matrix adds such cases to those that it gave then."""
        return rules.type_name(self.main_input(case)) in self.later_types

    def work(self, case: Case) -> int:
        """About how many operations the reference takes."""
        return case.output.size * self.terms(case)

    def suits_fuzzing(self, case: Case) -> bool:
        """Whether a random case has one right answer."""
        return True

    @property
    def family(self) -> str:
        """What reports fold it under: the folder of `ops/` that it is declared in."""
        folders = type(self).__module__.split(".")
        return folders[2] if folders[:2] == ["opconform", "ops"] else "plugins"

    # Explaining failures.

    is_approximated = False  # kernels often trade its accuracy for speed, so small errors may be meant
    is_elementwise = False  # an output element reads one element of each input, after broadcasting
    implied_layout = ""  # of an output whose axes have a meaning although it states no layout
    mixes_values = True  # an output element may combine the values of a row

    def features(self) -> Sequence[Features]:
        """The named facts about a case that known deviations and causes may speak of."""
        return common_features(self)

    def misreadings(self) -> Mapping[str, Edit]:
        """Mistakes that a kernel is likely to make, in words, each with the cases that it would compute instead."""
        return common_misreadings(self)

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        """The inputs that one output element is made of, for `show --at`."""
        return Reads(lines=[("inputs", f"unknown: {self.name} does not say which of them an element reads")])

    def aligned(self, case: Case) -> Case:
        """Reshape an elementwise case's inputs so that they broadcast to its output by numpy's rule."""
        return case

    def footprint(self, case: Case) -> Footprint | None:
        """Where the output's elements lie over the padded first input, so that a report can draw that."""
        return None

    def touches_padding(self, case: Case) -> Array | None:
        """Mark the output elements that are padding, or read some. None if the operator has no padding."""
        return None

    def isolated(self, case: Case, wrong: Element) -> Iterator[Case]:
        """Propose tiny cases that compute only the wrong element. Invalid ones are dropped."""
        return iter(())

    def simpler(self, case: Case) -> Iterator[Case]:
        """Propose simpler cases that cutting inputs and lowering attributes, one at a time, would not find."""
        return iter(())

    def refit(self, case: Case) -> Case:
        """Make what depends on the inputs' shapes fit again, after shrinking has cut them."""
        return case

    # What follows from the declarations.

    def operands(self, case: Case) -> tuple[Operand, ...]:
        """The declaration of each of the case's inputs."""
        return spelled_out(self.inputs, len(case.inputs), case.absent)

    def results(self, case: Case) -> tuple[Output, ...]:
        """The declaration of each of the case's outputs."""
        return spelled_out(self.outputs, len(case.outputs))

    def input(self, case: Case, name: str) -> Tensor | None:
        """Find an input by name. None if it is left out."""
        return next(
            (x for operand, x in zip(self.operands(case), case.inputs, strict=True) if operand.name == name), None
        )

    def main_position(self, case: Case) -> int:
        """Find the main input, whose type and shape a matrix states: the first that has no types of its own."""
        return self.main_place - sum(place < self.main_place for place in case.absent)

    def main_input(self, case: Case) -> Tensor:
        return case.inputs[self.main_position(case)]

    @cached_property
    def main_place(self) -> int:
        return next((place for place, each in enumerate(self.inputs) if each.has_main_type and not each.optional), 0)

    @cached_property
    def main_types(self) -> tuple[str, ...]:
        return self.inputs[self.main_place].types or self.types

    @cached_property
    def requantizes(self) -> bool:
        return any(output.quantized is Quantized.OWN for output in self.outputs)

    @cached_property
    def activation_attribute(self) -> str:
        """The name of its fused activation; empty if it has none."""
        return next((name for name, each in self.attributes.items() if isinstance(each, FusedActivation)), "")

    def activation(self, case: Case) -> Activation:
        activation: Activation = case.attrs[self.activation_attribute] if self.activation_attribute else "none"
        return activation

    def activate(self, values: Array, case: Case, arithmetic: Arithmetic) -> Array:
        """Clamp to the range of the first output's type, and to the fused activation's."""
        return clamp(values, case.output, arithmetic, self.activation(case))

    def output_range(self, case: Case, arithmetic: Arithmetic, position: int = 0) -> tuple[float, float]:
        """The least and the greatest stored value that an output may hold."""
        return clamp_range(case.outputs[position], "none" if position else self.activation(case), arithmetic)

    def input_range(self, case: Case) -> float | None:
        """How far from 0 real inputs should go, if that matters."""
        return self.real_range or input_range(self.activation(case), case.output)

    def accumulator_scale(self, case: Case) -> float:
        """The scale of what is requantized, so the multiplier times the output's scale. Of several, the largest."""
        largest = {
            operand.name: max(x.scale) if isinstance(x.scale, tuple) else x.scale or 1.0
            for operand, x in zip(self.operands(case), case.inputs, strict=True)
            if operand.quantized not in (Quantized.AS_BIAS, Quantized.NEVER)
        }
        return math.prod(largest[name] for name in self.factors) if self.factors else max(largest.values())


def per_output(result: PerOutput) -> Sequence[Array]:
    return result if isinstance(result, list | tuple) else [np.asarray(result)]
