"""A case in words and in features, with the spelling of a spec."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.ops import named_inputs, operator
from opconform.ops.features import Feature, Features, Value
from opconform.registry import table


def stated_attributes(case: Case) -> dict[str, Any]:
    """The attributes that differ from their defaults."""
    parameters = operator(case.op).attributes
    return {name: value for name, value in case.attrs.items() if not parameters[name].is_default(value)}


@table
def _groups(op: str) -> Sequence[Features]:
    return operator(op).features()


@table
def feature_groups(op: str) -> Mapping[str, Features]:
    """Find the group of each of an operator's features. A later one overrides an earlier one."""
    return {name: group for group in _groups(op) for name in group.declared}


@table
def declared_features(op: str) -> Mapping[str, Feature]:
    return {name: group.declared[name] for name, group in feature_groups(op).items()}


def features(case: Case) -> dict[str, Value]:
    """Work out the features that the parameters decide, without those that depend on the values."""
    groups = (group for group in _groups(case.op) if not group.reads_values)
    return {name: value for group in groups for name, value in group.of(case).items()}


def output_names(case: Case) -> list[str]:
    """What messages call each output. A lone one is just the output."""
    return [each.name for each in operator(case.op).results(case)] if len(case.outputs) > 1 else ["output"]


def describe_case(case: Case) -> str:
    return _described(case, stated_attributes(case), describe_tensor)


def describe_undrawn(case: Case) -> str:
    """Say what is known of a case before its values and scales are drawn, with the attributes at their defaults too."""
    return _described(case, {name: value for name, value in case.attrs.items() if value is not None}, _undrawn)


def _described(case: Case, attrs: Mapping[str, Any], describe: Callable[[Tensor], str]) -> str:
    attributes = [f"{name} {spell(value)}" for name, value in attrs.items()]
    tensors = [*named_inputs(case), *([] if case.reject else zip(output_names(case), case.outputs, strict=True))]
    described = [f"{name}: {describe(x)}" for name, x in tensors]
    return "; ".join([", ".join([case.op, *attributes]), *described, *(["output: reject"] if case.reject else [])])


def _undrawn(x: Tensor) -> str:
    scales = "per-channel" if isinstance(x.scale, tuple) else "quantized" if x.is_quantized else ""
    return " ".join(filter(None, [x.dtype, str(list(x.shape)), x.layout, scales, "constant" if x.constant else ""]))


def describe_tensor(x: Tensor) -> str:
    words = [x.dtype, spell(x.shape), x.layout or ""]
    if x.is_quantized:
        words += ["scale", _per_channel(x.scale), "zero_point", _per_channel(x.zero_point)]
    if x.quantized_axis is not None:
        words += [f"along axis {x.quantized_axis}", f"in blocks of {x.block_size}" if x.block_size else ""]
    return " ".join(filter(None, words))


def spell(value: Any) -> str:
    """A value as YAML. Floats are float32 values, and get the fewest digits that name them."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(spell, value))}]"
    if value is None:
        return "null"
    return str(np.float32(value) if isinstance(value, float) else value)


def _per_channel(value: Any) -> str:
    return f"{spell(value[:3])[:-1]}, ...]" if isinstance(value, tuple) and len(value) > 3 else spell(value)
