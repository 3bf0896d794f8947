"""A parameter: an operator's attribute, or an axis of its matrix. `attributes` has those that speak of axes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, get_args, get_origin

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError

from opconform.core.case import Case, replaced
from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.ops.sampling import Sampler

REQUIRED: Any = ...

Row = Mapping[str, Any]  # of a matrix: a value for each of its axes
Schema = Mapping[str, Any]

_MOST_DRAWS = 1000
_HEXADECIMAL = BeforeValidator(lambda text: int(text, 16) if isinstance(text, str) and "0x" in text.lower() else text)

Whole = Annotated[int, _HEXADECIMAL]
Int32 = Annotated[int, Field(ge=-(2**31), lt=2**31), _HEXADECIMAL]
Positive = Annotated[int, Field(ge=1, le=2**24), _HEXADECIMAL]
Count = Annotated[int, Field(ge=0, le=2**24), _HEXADECIMAL]
Real = Annotated[float, Field(ge=-FLOAT32_MAX * (1 + 2**-25), le=FLOAT32_MAX * (1 + 2**-25)), AfterValidator(float32)]
Dimensions = tuple[Positive, ...]
Pairs = tuple[tuple[Count, Count], ...]


@dataclass(frozen=True, eq=False)
class Parameter:
    """`kind` is a type for pydantic; `takes` says it in words. A subclass knows more of what the values mean."""

    kind: Any
    default: Any
    takes: str
    only_with: tuple[str, str] | None = None  # it has a meaning only where that attribute has that value
    least: int = 1  # shrinking tries no smaller whole number
    draw: Callable[[Sampler], Any] | None = None  # where `kind` alone would seldom give a valid or a telling value
    omitted: bool = False  # from a case's attributes while it is None, so that a backend that predates it never sees it

    def is_default(self, value: Any) -> bool:
        """Whether the value is the default, also where that stands for all axes."""
        return bool(value == self.default or (isinstance(value, tuple) and set(value) == {self.default}))

    def takes_value(self, value: Any) -> bool:
        try:
            self.adapter.validate_python(value)
        except ValidationError:
            return False
        return True

    def completed(self, value: Any, case: Case) -> Any:
        """Spell out a shorthand, such as one number for all axes. The case may be invalid."""
        return value

    def check(self, case: Case, name: str) -> None:
        """Raise `InvalidCase` unless the attribute of this name fits the case's inputs."""

    def without_axis(self, value: Any, axis: int, rank: int) -> Any:
        """Renumber the value for an input that has lost an axis of length 1."""
        return value

    def smaller(self, value: Any) -> Iterator[Any]:
        """Propose plainer values, the boldest first."""
        if isinstance(value, tuple):
            for position, item in enumerate(value):
                yield from (replaced(value, position, smaller) for smaller in self.smaller(item))
        elif isinstance(value, int) and not isinstance(value, bool):
            candidates = {self.least, self.least + 1, value // 2, value - 1}
            yield from sorted(n for n in candidates if self.least <= n < abs(value))
        elif isinstance(value, float):
            yield from (short for short in (0.5, 2.0, float32(float(f"{value:.0e}"))) if np.isfinite(short))

    def sample(self, sampler: Sampler) -> Any:
        """Draw a value for the fuzzer."""
        if self.draw:
            return self.draw(sampler)
        # Words choose between conventions, of which a runtime has few. Numbers it takes as they come.
        chance = sampler.boldness if isinstance(self.default, str) else max(sampler.boldness, 0.5)
        if self.default is not REQUIRED and not sampler.chance(chance):
            return self.default
        for _ in range(_MOST_DRAWS):
            try:
                return self.adapter.validate_python(self._sample_of(self._schema, sampler))
            except ValidationError:  # such as a negative number for a positive one
                continue
        raise ValueError(f"no random value is {self.takes}; give the parameter a `draw`")

    def sample_integer(self, sampler: Sampler, least: int) -> int:
        return max(least, 0) + sampler.rng.integer(0, sampler.pick((1, 2, 2, 3, 4, 8, 16)))

    def sample_real(self, sampler: Sampler) -> float:
        return sampler.real(exponent=-1, span=4)

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind)

    @cached_property
    def _schema(self) -> Schema:
        return self.adapter.json_schema()

    def _sample_of(self, schema: Schema, sampler: Sampler) -> Any:
        if "anyOf" in schema:
            return self._sample_of(sampler.pick(schema["anyOf"]), sampler)
        if "enum" in schema or "const" in schema:
            return sampler.pick(schema.get("enum") or [schema["const"]])
        match schema["type"]:
            case "array":  # as a rule with an entry for each axis, or for each spatial axis
                rank = len(sampler.shape)
                count = sampler.pick((rank, max(rank - 2, 0), sampler.rng.integer(0, rank)))
                return [
                    self._sample_of(item, sampler) for item in schema.get("prefixItems") or [schema["items"]] * count
                ]
            case "boolean":
                return sampler.chance(0.5)
            case "integer":
                return self.sample_integer(sampler, int(schema.get("minimum", 0)))
            case "null":
                return None
            case "string":
                return sampler.pick(("a", "b", "some text"))
        return self.sample_real(sampler)


def words(*choices: str) -> Any:
    """The type of one of these words, in any letter case."""
    spelling = {choice.lower(): choice for choice in choices}
    return Annotated[Literal[choices], BeforeValidator(lambda word: spelling.get(str(word).lower(), word))]


def words_of(kind: Any) -> list[str]:
    """The words that a type admits."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return [word for part in get_args(kind) for word in words_of(part)]


def either(choices: tuple[str, ...]) -> str:
    return choices[0] if len(choices) == 1 else f"{', '.join(choices[:-1])} or {choices[-1]}"


def choice(*choices: str) -> Parameter:
    """A parameter that is one of these words, the first by default."""
    return Parameter(words(*choices), choices[0], either(choices))


def flag(default: bool) -> Parameter:
    return Parameter(bool, default, "true or false")


def count(default: int | None, draw: Callable[[Sampler], int | None] | None = None) -> Parameter:
    return Parameter(Positive, default, "a whole number from 1 to 16,777,216", draw=draw)


def real(default: float) -> Parameter:
    return Parameter(Real, float32(default), "a finite real number")


def dimensions(default: Any, draw: Callable[[Sampler], Any] | None = None) -> Parameter:
    return Parameter(Dimensions, default, "a list of lengths from 1, such as [1, 4]", draw=draw)
