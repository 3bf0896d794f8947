"""Random cases that are a few changes away from a given one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.quantization import Quantization
from opconform.core.tensor import Tensor
from opconform.explain.experiments import lengths, parameters, values
from opconform.explain.experiments.variable import Variable
from opconform.explain.shrink import valid
from opconform.explain.shrink.shapes import axes_that_may_belong
from opconform.explain.shrink.values import holding

_LENGTHS = (1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 12, 16, 17, 19, 24, 32, 35, 48, 67)
_MOST_FORMS = 12  # that are tried of one change


class Neighbours:
    """`others` are cases of the same operator, which lend their types and their optional inputs."""

    def __init__(self, random: Random, most_elements: int, values_matter: bool, others: Sequence[Case]) -> None:
        self._random, self._most_elements = random, most_elements
        self._typed = list({tuple(x.dtype for x in each.tensors): each for each in others}.values())
        own = self._other_values if values_matter else self._other_quantization
        self._changes = {self._other_length: 8, self._other_number: 3, self._other_form: 5, self._other_types: 2}
        self._changes |= {self._further_input: 1, own: 7 if values_matter else 2}

    def of(self, case: Case) -> Case | None:
        """Make one to three changes. None if none of them gave a valid case."""
        changed, count = case, self._random.choice((1, 1, 2, 3))
        for change in self._random.choices(list(self._changes), list(self._changes.values()), k=count):
            forms = valid(islice(change(changed), _MOST_FORMS))
            changed = next((each for each in forms if each.elements <= self._most_elements), changed)
        return None if changed is case else changed

    def _other_length(self, case: Case) -> Iterator[Case]:
        places = [(i, axis) for i, x in enumerate(case.inputs) for axis in range(len(x.shape))]
        for i, axis in self._random.sample(places, min(len(places), 1)):
            own, together = case.inputs[i].shape[axis], axes_that_may_belong(case, i, axis)
            nearby = (own - 1, own + 1, 2 * own, self._random.randint(own // 2, own))
            length = self._random.choice(self._random.choice((_LENGTHS, _LENGTHS, nearby)))
            for axes in self._random.sample(together, min(len(together), _MOST_FORMS)) if length != own else ():
                yield from lengths.variable(case, axes).at(length)

    def _other_number(self, case: Case) -> Iterable[Case]:
        return self._at_any_level(list(parameters.attribute_numbers(case)))

    def _other_quantization(self, case: Case) -> Iterable[Case]:
        return self._at_any_level(list(parameters.quantization(case)))

    def _at_any_level(self, variables: Sequence[Variable]) -> Iterator[Case]:
        for variable in self._random.choices(variables, k=3) if variables else ():
            yield from variable.at(self._random.choice(list(variable.levels)))

    def _other_form(self, case: Case) -> Iterator[Case]:
        alternatives = list(parameters.alternatives(case))
        for forms in self._random.choices(alternatives, k=3):
            yield from forms

    def _other_types(self, case: Case) -> Iterator[Case]:
        for other in self._random.choices(self._typed, k=2) if self._typed else ():
            if len(other.inputs) >= len(case.inputs) and len(other.outputs) >= len(case.outputs):
                inputs, outputs = map(_like, case.inputs, other.inputs), map(_like, case.outputs, other.outputs)
                yield replace(case, inputs=tuple(inputs), outputs=tuple(outputs))

    def _further_input(self, case: Case) -> Iterator[Case]:
        """Give an optional input that the case lacks, as zeros of the type that it has beside such an output."""
        declared, y = ops.operator(case.op).inputs, case.output
        operands = [*case.operands, *[None] * (len(declared) - len(case.operands))]
        lent = [
            (place, x)
            for other in self._typed
            for place, x in enumerate(other.operands[: len(declared)])
            if x and operands[place] is None and declared[place].optional and other.output.dtype == y.dtype
        ]
        for place, x in self._random.sample(lent, min(len(lent), 1)):
            for shape in (*((length,) for length in y.shape[::-1]), y.shape[-2:], x.shape):
                zeros = replace(x, scale=None, zero_point=0).with_values(np.zeros(shape, x.dtype))
                yield case.with_operands([*operands[:place], zeros, *operands[place + 1 :]])

    def _other_values(self, case: Case) -> Iterator[Case]:
        yield values.changed(case, self._random)


def _like(x: Tensor, other: Tensor) -> Tensor:
    """Give a tensor the type of another, with one scale, and keep its stored values as far as they fit."""
    like = replace(x, dtype=other.dtype, data=None).with_quantization(_per_tensor(other))
    return like if x.data is None else holding(like, x.wide)


def _per_tensor(x: Tensor) -> Quantization:
    return Quantization(float(x.scales[0]), int(x.zero_points[0])) if x.is_quantized else x.quantization
