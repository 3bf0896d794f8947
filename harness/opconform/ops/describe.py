"""A case in words, with the spelling of a spec."""

from typing import Any

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.ops import operator


def stated_attributes(case: Case) -> dict[str, Any]:
    """The attributes that differ from their defaults."""
    parameters = operator(case.op).attributes
    return {name: value for name, value in case.attrs.items() if not parameters[name].is_default(value)}


def describe_case(case: Case) -> str:
    attributes = [f"{name} {spell(value)}" for name, value in stated_attributes(case).items()]
    inputs = [f"{name}: {describe_tensor(x)}" for name, x in zip(operator(case.op).inputs, case.inputs, strict=False)]
    output = "reject" if case.reject else describe_tensor(case.output)
    return "; ".join([", ".join([case.op, *attributes]), *inputs, f"output: {output}"])


def describe_tensor(x: Tensor) -> str:
    words = [x.dtype, spell(x.shape), x.layout or ""]
    if x.is_quantized:
        words += ["scale", _per_channel(x.scale), "zero_point", _per_channel(x.zero_point)]
    return " ".join(filter(None, words))


def spell(value: Any) -> str:
    """A value as YAML. Floats are float32 values, and get the fewest digits that name them."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(spell, value))}]"
    return str(np.float32(value) if isinstance(value, float) else value)


def _per_channel(value: Any) -> str:
    return f"{spell(value[:3])[:-1]}, ...]" if isinstance(value, tuple) and len(value) > 3 else spell(value)
