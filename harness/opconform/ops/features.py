"""Named facts about a valid case, for predicates over cases. A fact that does not apply is absent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.rescale import RESCALE, Rescale
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Floats, Ints
from opconform.ops import stated_rescale
from opconform.ops.activation import RANGE, FusedActivation, activation_name
from opconform.ops.attributes import Axes, PerAxis
from opconform.ops.parameters import Parameter, words_of

if TYPE_CHECKING:
    from opconform.ops.base import Operator

Value = bool | int | float | str
Values = Mapping[str, Value]


@dataclass(frozen=True)
class Feature:
    words: tuple[str, ...] = ()  # none, if it is a number
    usual: int = 1  # of a number: the value that needs no special path
    counts: bool = False  # a kernel loops over so many, and may leave a remainder after its vectors
    priority: int = 0  # above 0, kernels branch on it; a cause names those of the highest priority first
    if_any: str = ""  # how a cause says that it is not "none"
    called: str = ""  # in a cause, if not by its name
    only_in_causes: bool = False  # a known deviation cannot name it
    only_in_deviations: bool = False  # it describes one runtime's fault, and would puzzle the reader of a cause
    otherwise: str = ""  # of a flag: how a cause says that it is false. `called` says that it is true
    is_rank: bool = False  # a kernel may be written for one, but takes no axes by the vector


NUMBER, OFFSET, COUNT = Feature(), Feature(usual=0), Feature(counts=True)
TRUE_OR_FALSE = ("true", "false")
FLAG = Feature(TRUE_OR_FALSE)
ODD_FLAG, ODD_NUMBER = Feature(TRUE_OR_FALSE, only_in_deviations=True), Feature(only_in_deviations=True)


def statement(true: str, false: str, priority: int = 1) -> Feature:
    """Declare a flag, with the words for each of its values."""
    return Feature(TRUE_OR_FALSE, priority=priority, called=true, otherwise=false)


@dataclass(frozen=True, eq=False)
class Features:
    """Some features that are worked out together."""

    declared: Mapping[str, Feature]
    of: Callable[[Case], Values]
    reads_values: bool = False  # then it takes about as long as the reference


def measure(name: str, feature: Feature, of: Callable[[Case], Value]) -> Features:
    """Declare one feature that depends on the values. It is over the whole case; a number is the largest magnitude."""
    return Features({name: feature}, lambda case: {name: of(case)}, reads_values=True)


def common_features(op: "Operator") -> list[Features]:
    attributes = {
        name: _of_attribute(each) for name, each in op.attributes.items() if not isinstance(each, Axes | PerAxis)
    }
    x = op.main_input
    return [
        Features(attributes | _GENERAL | {"op": Feature((op.name, *op.aliases))}, partial(_general, op)),
        measure("has_nan", ODD_FLAG, lambda case: any(np.isnan(each.wide).any() for each in case.inputs)),
        measure("has_infinity", ODD_FLAG, lambda case: any(np.isinf(each.wide).any() for each in case.inputs)),
        measure("centred_input", ODD_NUMBER, lambda case: _largest(np.abs(x(case).wide - x(case).zero_points[0]))),
        measure("greatest_input", ODD_NUMBER, lambda case: _largest(x(case).wide)),
        measure("least_input", ODD_NUMBER, lambda case: -_largest(-x(case).wide.astype(np.float64))),
        measure("unclamped", _UNCLAMPED, lambda case: float(np.fmax(_largest(np.abs(unclamped(op, case)[0])), 0))),
        measure("negative_output", _NEGATIVE, lambda case: bool((_computed(case, op.arithmetic(case))[0] < 0).any())),
        *accumulator_features(op, lambda case, rescale: op.arithmetic(case).using(RESCALE, rescale)),
    ]


def _of_attribute(parameter: Parameter) -> Feature:
    words = TRUE_OR_FALSE if parameter.kind is bool else tuple(words_of(parameter.kind))
    if isinstance(parameter, FusedActivation):
        return Feature((*words, RANGE), priority=7)
    is_offset = isinstance(parameter.default, int | float) and 0 <= parameter.default < 1
    return Feature(words, usual=0 if is_offset else 1, priority=3)


_UNCLAMPED = Feature(called="the largest result's magnitude, before any clamp")
_NEGATIVE = statement("a result is negative", "no result is negative", priority=0)
_GENERAL = {
    "dtype": Feature(tuple(DTYPES), priority=20),
    "output_dtype": Feature(tuple(DTYPES), priority=19, called="the output's dtype"),
    "quantized": statement("it is quantized", "it is not quantized", priority=18),
    **dict.fromkeys(("size", "scale"), ODD_NUMBER),  # a cause names the input
    "zero_point": Feature(usual=0, only_in_deviations=True),
    "rank": Feature(priority=1, called="the output's rank", is_rank=True),
    "output_size": Feature(counts=True, called="the output's size"),
    "length": Feature(counts=True, called="the output's last axis"),
    "output_scale": Feature(usual=0, called="the output's scale"),
    "output_zero_point": Feature(usual=0, priority=1, called="the output's zero point"),
    "multiplier": Feature(priority=1),
    "least_multiplier": Feature(called="the least multiplier"),
    "inputs": Feature(priority=1, called="the number of inputs"),
}


def _general(op: "Operator", case: Case) -> Values:
    x, y = op.main_input(case), case.output
    found: dict[str, Value] = {
        "op": case.op,
        "dtype": x.dtype,
        "output_dtype": y.dtype,
        "quantized": x.is_quantized or y.is_quantized,
        "rank": len(y.shape),
        "size": x.size,
        "output_size": y.size,
        "length": y.shape[-1] if y.shape else 1,
    }
    found |= {name: value for name, value in case.attrs.items() if isinstance(value, Value) and name not in _GENERAL}
    if op.activation_attribute:
        found[op.activation_attribute] = activation_name(op.activation(case))
    if x.is_quantized:
        found |= {"zero_point": int(x.zero_points[0]), "scale": float(x.scales[0])}
    if y.is_quantized and op.requantizes:
        found |= {"output_zero_point": int(y.zero_points[0]), "output_scale": float(y.scales[0])}
        if x.is_quantized:
            found["multiplier"] = stated_rescale.largest(case) or op.accumulator_scale(case) / float(y.scales[0])
            found["least_multiplier"] = float(np.abs(op.multipliers(case, op.arithmetic(case))).min(initial=np.inf))
    if op.inputs[-1].most > 1:
        found["inputs"] = len(case.inputs)
    return found


def accumulator_features(op: "Operator", watching: Callable[[Case, Rescale], Arithmetic]) -> list[Features]:
    """Declare the size of what is requantized. `watching` gives an arithmetic that does that by the given function."""

    def largest(size: Callable[[Ints, Floats], Array], case: Case) -> float:
        golden, seen = op.arithmetic(case)[RESCALE], [0.0]

        def rescale(acc: Ints, m: Floats, z: Ints) -> Ints:
            seen.append(float(np.abs(size(acc, m)).max()))
            return golden(acc, m, z)

        _computed(case, watching(case, rescale))
        return max(seen)

    def shifted(acc: Ints, m: Floats) -> Array:
        return np.asarray(acc * 2.0 ** np.maximum(quantize_multiplier(m)[1], 0))

    return [
        measure("accumulator", Feature(called="the largest accumulator"), partial(largest, lambda acc, m: acc)),
        measure(
            "shifted_accumulator",
            Feature(called="the largest accumulator after its left shift"),
            partial(largest, shifted),
        ),
    ]


def unclamped(op: "Operator", case: Case) -> tuple[Array, ...]:
    """Compute the golden outputs before their clamp."""
    return _computed(case, op.arithmetic(case).using(CLAMP, lambda x, low, high: x))


def _computed(case: Case, arithmetic: Arithmetic) -> tuple[Array, ...]:
    from opconform.ops import wide_references  # it imports the operators, which import this module

    return wide_references(case, arithmetic)


def _largest(values: Array) -> float:
    return float(np.fmax.reduce(values, axis=None))
