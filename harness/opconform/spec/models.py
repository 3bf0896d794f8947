"""The keys of a spec, and what each takes. The reader and the JSON Schema both come from here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model

from opconform.core.case import Tolerance
from opconform.core.dtypes import DTYPES, FLOAT32_MAX, float32
from opconform.core.tensor import FEATURE_LAYOUTS, FILTER_LAYOUTS
from opconform.errors import HarnessFault
from opconform.ops import operator
from opconform.ops.base import Operator, Parameter
from opconform.ops.parameters import Count, Dimensions, Positive, Whole, choice, count, either, words
from opconform.ops.rules import dtype_of
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Operand, Quantized
from opconform.registry import table
from opconform.spec.document import NESTED, Node, read
from opconform.spec.kinds import MULTIPLIER_KINDS, SCALE_KINDS, VALUE_KINDS, VALUE_RANGE, ZERO_POINT_KINDS, value_range

FORMAT = 2
LAYOUTS = FEATURE_LAYOUTS + FILTER_LAYOUTS

Nested = Annotated[Any, NESTED]
Scale = Annotated[float, Field(ge=2.0**-126, le=FLOAT32_MAX), AfterValidator(float32)]
Slack = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Name = Annotated[str, Field(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f\x7f-\x9f\u2028\u2029]+$")]
DType: Any = words(*DTYPES)
Layout: Any = words(*LAYOUTS)


def _ascending(text: str) -> str:
    low, high = value_range(text) or (1, 0)
    if low > high:
        raise ValueError("the range is empty")
    return text


_ValueRange = Annotated[
    str,
    Field(pattern=f"^{VALUE_RANGE.pattern}$"),
    BeforeValidator(lambda text: text.replace(" ", "") if isinstance(text, str) else text),
    AfterValidator(_ascending),
]
Values: Any = words(*VALUE_KINDS) | _ValueRange
_VALUES_TAKE = f"{either(VALUE_KINDS)}; or a range such as -8..7"
Cover: Any = words("all") | Annotated[int, Field(ge=1, le=6)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ToleranceModel(Strict):
    lsb: Count = Field(0, description="a whole number of integer steps, from 0")
    ulp: Count = Field(0, description="a whole number of steps between neighbouring floats, from 0")
    atol: Slack = Field(0, description="an absolute error, from 0")
    rtol: Slack = Field(0, description="an error relative to the expected value, from 0")


class TensorModel(Strict):
    dtype: DType = Field(None, description=either(tuple(DTYPES)))
    shape: Dimensions = Field((), description="a list of lengths, each from 1 to the limit of 16,777,216 elements")
    data: Nested = Field(None, description="the stored values, flat or nested")
    file: str = Field("", min_length=1, description="the name of a .npy file beside the spec")
    scale: Scale | tuple[Scale, ...] = Field(1.0, description="a positive float32, or one for each output channel")
    zero_point: Whole | tuple[Whole, ...] = Field(0, description="a whole number, or one for each output channel")
    layout: Layout = Field(None, description=either(LAYOUTS))
    constant: bool = Field(False, description="true or false")
    quantized_axis: Count = Field(0, description="the axis, from 0, that several scales or zero points lie along")
    block_size: Positive = Field(1, description="how many neighbours along quantized_axis share a scale")


class CaseModel(Strict):
    name: Name = Field(description="one line of up to 200 characters, unique in the spec")
    attrs: Nested = Field(None, description="the operator's attributes")
    inputs: Nested = Field(description="a list of tensors; null for an optional one that is left out")
    output: Nested = Field(None, description="a tensor, or reject")
    outputs: Nested = Field(None, description="a list of tensors, for an operator that has several outputs")
    values: Values = Field("random", description=_VALUES_TAKE)
    tolerance: Nested = Field(None, description="lsb, ulp, or atol and rtol")
    follow_profile: bool = Field(False, description="true or false")


class SpecModel(Strict):
    format: int = Field(FORMAT, ge=1, le=FORMAT, description=f"1 or {FORMAT}; a later format needs a later opconform")
    op: Nested = Field(description="an operator's name, as `opconform list operators` shows it, or a list of names")
    matrix: Nested = Field(None, description="axes, each with a value or a list of values")
    cover: Cover = Field("all", description="all, or how many axes meet in every combination: 2 for pairs, up to 6")
    exclude: Nested = Field(None, description="a list of combinations to leave out")
    rows: Nested = Field(None, description="a list of single combinations, each with one value for its axes")
    cases: Nested = Field(None, description="a list of explicit cases")
    tolerance: Nested = Field(None, description="lsb, ulp, or atol and rtol")
    follow_profile: bool = Field(False, description="true or false")


def read_tolerance(node: Node | None) -> tuple[Tolerance, ...]:
    """The tolerance, if there is one."""
    if node is None:
        return ()
    if not isinstance(node.value, dict) or not node.value:
        raise node.error(f"tolerance is {node.quote()}; it takes lsb, ulp, or atol and rtol, as in {{atol: 1e-6}}")
    return (Tolerance(**read(ToleranceModel, node, "tolerance").model_dump(exclude_unset=True)),)


@table
def attributes_model(op: str) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (parameter.kind, Field(parameter.default, description=parameter.takes))
        for name, parameter in operator(op).attributes.items()
    }
    return create_model(f"{op}_attributes", __base__=Strict, **fields)


@dataclass(frozen=True, eq=False)
class _NumberOrKind(Parameter):
    """A scale, a zero point or a multiplier: stated, or drawn in a way that a word names."""

    def sample_integer(self, sampler: Sampler, least: int) -> int:
        return sampler.rng.integer(-128, 255)

    def sample_real(self, sampler: Sampler) -> float:
        return sampler.real(exponent=-6, span=12)


def _number_or(number: Any, described: str, kinds: tuple[str, ...], default: str | None) -> Parameter:
    return _NumberOrKind(words(*kinds) | number, default, f"{described}, {either(kinds)}")


# `fine_steps` does all that `steps` does.
_NOT_FUZZED = ("special", "steps", "every", "non_finite")
_FUZZED_VALUES = ("random", "random", *(kind for kind in VALUE_KINDS if kind not in _NOT_FUZZED))
_VALUES = Parameter(Values, None, _VALUES_TAKE, draw=lambda sampler: sampler.pick(_FUZZED_VALUES))
_SCALE = _number_or(Scale, "a positive float32", (*SCALE_KINDS, "none"), None)
_ZERO_POINT = _number_or(Whole, "a whole number", ZERO_POINT_KINDS, None)


def _distribution_axes(operand: Operand) -> dict[str, Parameter]:
    """The axes that say how an input other than the main one is drawn."""
    if operand.quantized is Quantized.AS_BIAS:
        return {}
    has_own = operand.quantized in (Quantized.OWN, Quantized.PER_AXIS, Quantized.AS_WEIGHTS)
    axes = {"values": _VALUES} | ({"scale": _SCALE, "zero_point": _ZERO_POINT} if has_own else {})
    if operand.symmetric:
        del axes["zero_point"]
    return {f"{operand.name}_{name}": parameter for name, parameter in axes.items()}


_TENSOR_AXES = {
    "dtype": choice(*DTYPES),
    "shape": Parameter(Dimensions, None, "a list of lengths, each from 1 to the limit of 16,777,216 elements"),
    "batch": count(1),
    "size": Parameter(Dimensions, None, "a list of spatial lengths from 1: depth, height, width"),
    "channels": count(1),
    "layout": choice("channels_last", "channels_first", *FEATURE_LAYOUTS),
    "seed": Parameter(Count, 0, "a whole number from 0; each gives other values"),
    "values": _VALUES,
    "scale": _SCALE,
    "zero_point": _ZERO_POINT,
}
_CONSTANTS = {"others_constant": Parameter(bool, False, "true or false", draw=lambda sampler: False)}
_OUTPUT_AXES = {
    "multiplier": _number_or(Annotated[float, Field(ge=1e-20, le=1e20)], "a positive number", MULTIPLIER_KINDS, "fit"),
    "output_scale": _number_or(Scale, "a positive float32", ("fit",), "fit"),
    "output_zero_point": _number_or(Whole, "a whole number", ("fit", *ZERO_POINT_KINDS), "fit"),
}


@table
def matrix_axes(op: Operator) -> Mapping[str, Parameter]:
    """Every axis that a matrix of this operator may have."""
    axes = dict(_TENSOR_AXES)
    if op.main_types and "float32" not in op.main_types:
        axes["dtype"] = replace(axes["dtype"], default=dtype_of(op.main_types[0]))
    others = (operand for place, operand in enumerate(op.inputs) if place != op.main_place)
    parts = [*map(_distribution_axes, others), _OUTPUT_AXES if op.requantizes else {}, op.operand_axes(), op.axes]
    parts += [_CONSTANTS] if len(op.inputs) > 1 or op.inputs[0].most > 1 else []
    for name, parameter in (axis for part in (*parts, op.attributes) for axis in part.items()):
        if axes.setdefault(name, parameter) is not parameter:
            raise HarnessFault(f"operator {op.name} declares '{name}', which its matrix has already; rename it")
    return axes
