"""Kinds of values that several operators take."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from opconform.core.dtypes import FLOAT32_MAX, float32
from opconform.ops.base import Parameter

_HEXADECIMAL = BeforeValidator(lambda text: int(text, 16) if isinstance(text, str) and "0x" in text.lower() else text)

Whole = Annotated[int, _HEXADECIMAL]
Int32 = Annotated[int, Field(ge=-(2**31), lt=2**31), _HEXADECIMAL]
Positive = Annotated[int, Field(ge=1, le=2**24), _HEXADECIMAL]
Count = Annotated[int, Field(ge=0, le=2**24), _HEXADECIMAL]
Real = Annotated[float, Field(ge=-FLOAT32_MAX * (1 + 2**-25), le=FLOAT32_MAX * (1 + 2**-25)), AfterValidator(float32)]
Dimensions = tuple[Positive, ...]
Pairs = tuple[tuple[Count, Count], ...]


def words(*choices: str) -> Any:
    """The type of one of these words, in any letter case."""
    spelling = {choice.lower(): choice for choice in choices}
    return Annotated[Literal[choices], BeforeValidator(lambda word: spelling.get(str(word).lower(), word))]


def either(choices: tuple[str, ...]) -> str:
    return choices[0] if len(choices) == 1 else f"{', '.join(choices[:-1])} or {choices[-1]}"


def choice(*choices: str) -> Parameter:
    """A parameter that is one of these words, the first by default."""
    return Parameter(words(*choices), choices[0], either(choices))


def flag(default: bool) -> Parameter:
    return Parameter(bool, default, "true or false")


def count(default: int | None) -> Parameter:
    return Parameter(Positive, default, "a whole number from 1 to 16,777,216")
