"""less: a comparison of two operands, each with a quantization of its own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.comparison import COMPARED_VALUE
from opconform.arithmetic.limits import SUBNORMALS
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import InvalidCase
from opconform.ops.elementwise import Binary, operands_swapped
from opconform.ops.features import NUMBER, Features, Values
from opconform.ops.misreadings import Edit
from opconform.ops.signature import Output, Quantized

_SCALE_LIMIT = 2**16  # so that a real value in 256ths has at most 32 bits


class Less(Binary):
    name = "less"
    summary = "a < b"
    outputs = (Output(quantized=Quantized.NEVER, types=("bool",)),)
    types = ("float32", "quantized int8", "quantized uint8", "int32", "int64")

    def check(self, case: Case) -> None:
        for position, x in enumerate(case.inputs):
            if x.scales[0] >= _SCALE_LIMIT:
                raise InvalidCase(f"{self.name} takes scales below {_SCALE_LIMIT}", "inputs", position, "scale")

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        (a, b), value = case.inputs, arithmetic[COMPARED_VALUE]
        return np.asarray(value(a, b, arithmetic) < value(b, a, arithmetic) if a.is_quantized else a.wide < b.wide)

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        a = case.inputs[0]
        return (COMPARED_VALUE, RESCALE) if a.is_quantized else (SUBNORMALS,) if a.is_float else ()

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features({"b_scale": NUMBER}, _second_scale)]

    def misreadings(self) -> Mapping[str, Edit]:
        own = {"the operands are swapped": operands_swapped, "the stored values are compared": _one_quantization}
        return {**super().misreadings(), **own}


def _second_scale(case: Case) -> Values:
    b = case.inputs[1]
    return {"b_scale": float(b.scales[0])} if b.is_quantized else {}


def _one_quantization(case: Case) -> Iterator[Case]:
    if case.inputs[0].is_quantized:
        yield replace(case, inputs=tuple(replace(x, scale=0.5, zero_point=0) for x in case.inputs))


OPERATORS = (Less(),)
