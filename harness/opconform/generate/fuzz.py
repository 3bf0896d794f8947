"""Fresh valid cases: random rows of an operator's matrix, drawn from the types that its parameters declare."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Shape
from opconform.errors import InvalidCase
from opconform.generate.row import template_of_row
from opconform.generate.template import CaseTemplate
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.rules import MAX_RANK
from opconform.spec.kinds import VALUE_KINDS
from opconform.spec.models import matrix_axes

Item = TypeVar("Item")
Schema = Mapping[str, Any]

MOST_ELEMENTS = 40_000  # of a case's tensors together
_MOST_WORK = 2**20  # terms of all outputs together
_ROWS = 2000
_REPAIRS = 30
# `fine_steps` does all that `steps` does.
_FINITE_VALUES = ("random", "random", *(kind for kind in VALUE_KINDS if kind not in ("special", "steps")))
_RANKS = (0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6)


def fuzz_template(op: Operator, seed: int, number: int) -> CaseTemplate:
    """A function of its arguments alone, so other operators and earlier cases have no part in it."""
    id = f"{op.name}_{seed}_{number}/drawn"
    rng = RandomGenerator(f"row of {id}")
    for _ in range(_ROWS):
        if (template := _valid_template(op, _Drawer.fresh(rng))) and _is_fair(op, template.case):
            return replace(template, case=replace(template.case, id=id))
    raise NotImplementedError(f"no random row of {op.name} is valid; its parameters need entries in _BY_NAME")


def _valid_template(op: Operator, drawer: "_Drawer") -> CaseTemplate | None:
    """An attribute that takes the blame is drawn again. A whole new row would favour the simplest shapes."""
    parameters, row = _parameters(op), drawer.row
    for name, parameter in parameters.items():
        row[name] = drawer.parameter(name, parameter)
    for _ in range(_REPAIRS):
        try:
            return template_of_row("", op, row, ())
        except InvalidCase as error:
            if error.where[:1] != ("attrs",) or (name := str(error.where[-1])) not in parameters:
                break
            row[name] = drawer.parameter(name, parameters[name])
    return None


def _is_fair(op: Operator, case: Case) -> bool:
    """Small enough to be quick, and with no float sum that overflows in one order of adding and not in another."""
    sums_the_ends = case.attrs.get("pad_mode") in ("max_negative", "max_positive") and op.name != "max_pool"
    work = case.output.size * op.terms(case) * math.prod(case.attrs.get("kernel", ()))
    return case.elements <= MOST_ELEMENTS and work <= _MOST_WORK and not (sums_the_ends and case.output.is_float)


@dataclass(frozen=True)
class _Drawer:
    """Draws the values of one row."""

    rng: RandomGenerator
    shape: Shape
    boldness: float  # the chance that a parameter leaves its default. Most runtimes reach only timid rows.
    row: dict[str, Any] = field(default_factory=dict)  # so far

    @classmethod
    def fresh(cls, rng: RandomGenerator) -> "_Drawer":
        blank = cls(rng, (), 0)
        rank = blank.pick(_RANKS)
        shape = [blank.length() for _ in range(rank)]
        if rank >= 4 and blank.chance(0.6):  # a batch
            shape[0] = 1
        while math.prod(shape) > MOST_ELEMENTS // 4:
            axis = rng.integer(0, rank - 1)
            shape[axis] = (shape[axis] + 1) // 2
        return cls(rng, tuple(shape), blank.pick((0.2, 0.4, 0.8)))

    def parameter(self, name: str, parameter: Parameter) -> Any:
        if name in _BY_NAME:
            return _BY_NAME[name](self)
        if name.endswith("values"):
            return self.pick(_FINITE_VALUES)
        # Words choose between conventions, of which a runtime has few. Numbers it takes as they come.
        chance = self.boldness if isinstance(parameter.default, str) else max(self.boldness, 0.5)
        if parameter.default is not REQUIRED and not self.chance(chance):
            return parameter.default
        adapter, schema = _type_of(parameter)
        while True:
            try:
                return adapter.validate_python(self.value(name, schema))
            except ValidationError:  # such as a negative number for a positive one
                continue

    def value(self, name: str, schema: Schema) -> Any:
        if "anyOf" in schema:
            return self.value(name, self.pick(schema["anyOf"]))
        if "enum" in schema or "const" in schema:
            return self.pick(schema.get("enum") or [schema["const"]])
        if schema["type"] == "array":
            return self.entries(name, schema)
        if schema["type"] == "boolean":
            return self.chance(0.5)
        return self.integer(name, schema) if schema["type"] == "integer" else self.real(name)

    def entries(self, name: str, schema: Schema) -> list[Any]:
        """As a rule one for each axis, or for each spatial axis."""
        rank = len(self.shape)
        count = self.pick((rank, max(rank - 2, 0), self.rng.integer(0, rank)))
        return [self.value(name, item) for item in schema.get("prefixItems") or [schema["items"]] * count]

    def integer(self, name: str, schema: Schema) -> int:
        least = schema.get("minimum")
        if name.endswith("zero_point"):
            return self.rng.integer(-128, 255)
        if least is None or least == -MAX_RANK:  # an axis
            return self.rng.integer(-len(self.shape), max(len(self.shape) - 1, 0))
        return max(int(least), 0) + self.rng.integer(0, self.pick((1, 2, 2, 3, 4, 8, 16)))

    def real(self, name: str) -> float:
        """Of any magnitude within a span, which is mostly narrow; one in four is a power of two."""
        middle, span = (-6, 12) if name.endswith(("scale", "multiplier")) else (-1, 4)
        span = self.pick((span // 4, span // 2, span, 2 * span))
        mantissa = 1 if self.chance(0.25) else 1 + self.rng.fraction()
        return math.ldexp(mantissa, middle + self.rng.integer(-span, span)) * self.pick((1, 1, -1))

    def length(self) -> int:
        """Mostly short; now and then about a vector's width, or long."""
        if self.chance(0.1):
            return self.pick((8, 16, 32, 64, 128, 256)) + self.rng.integer(-1, 1)
        return self.rng.integer(1, self.pick((2, 4, 4, 6, 6, 9, 9, 12, 20, 40, 40, 300)))

    def some_axes(self) -> tuple[int, ...]:
        return tuple(axis for axis in range(len(self.shape)) if self.chance(self.boldness / 2))

    def indices(self) -> tuple[int, ...]:
        """One for each axis, from either end and a little past it."""
        return tuple(self.rng.integer(-length - 2, length + 1) for length in self.shape)

    def steps(self) -> tuple[int, ...]:
        """In the direction from `begin` to `end`."""
        axes = zip(self.shape, self.row["begin"], self.row["end"], strict=True)
        return tuple(self.pick((1, 1, 1, 2, 3, 7)) * (1 if range(n)[begin:end] else -1) for n, begin, end in axes)

    def divisor(self, number: int) -> int:
        return self.pick([n for n in range(1, number + 1) if number % n == 0])

    def same_size(self) -> Shape:
        """Another shape with as many elements."""
        left, lengths = math.prod(self.shape), []
        for _ in range(self.pick(_RANKS) - 1):
            lengths.append(self.divisor(left))
            left //= lengths[-1]
        return self.shuffled([*lengths, left])

    def shuffled(self, items: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted(items, key=lambda _: self.rng.fraction()))

    def pick(self, choices: Sequence[Item]) -> Item:
        return choices[self.rng.integer(0, len(choices) - 1)]

    def chance(self, probability: float) -> bool:
        return self.rng.fraction() < probability


# Where the type alone would seldom give a valid value, or a telling one.
_BY_NAME: Mapping[str, Callable[[_Drawer], Any]] = {
    "dtype": lambda d: d.pick(("float32", "float32", "int8", "int8", "int8", "uint8", "int16", "int16", "int32")),
    "shape": lambda d: d.shape,
    "layout": lambda d: "channels_first" if d.chance(d.boldness / 2) else "channels_last",
    "b_shape": lambda d: d.shape[d.rng.integer(0, len(d.shape)) :] if d.chance(0.2) else None,
    "a_broadcast": _Drawer.some_axes,
    "b_broadcast": lambda d: d.some_axes()[: d.rng.integer(0, MAX_RANK)],
    "filters": _Drawer.length,
    "units": _Drawer.length,
    "groups": lambda d: d.divisor(d.shape[-1]) if d.shape and d.chance(d.boldness / 2) else 1,
    "row_length": lambda d: d.divisor(math.prod(d.shape)) if d.chance(0.2) else None,
    "output_shape": _Drawer.same_size,
    "output_size": lambda d: (d.length(), d.length()),
    "begin": _Drawer.indices,
    "end": _Drawer.indices,
    "strides": _Drawer.steps,
    "perm": lambda d: d.shuffled(range(len(d.shape))),
}


@cache
def _parameters(op: Operator) -> Mapping[str, Parameter]:
    """`shape` says what three of the axes would."""
    return {name: each for name, each in matrix_axes(op).items() if name not in ("size", "batch", "channels")}


@cache
def _type_of(parameter: Parameter) -> tuple[TypeAdapter[Any], Schema]:
    adapter = TypeAdapter(parameter.kind)
    return adapter, adapter.json_schema()
