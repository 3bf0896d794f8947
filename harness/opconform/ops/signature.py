"""An operator's inputs and outputs: their names, their types, how each is quantized and which values it may hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from typing import TypeVar

from opconform.core.case import Case
from opconform.core.tensor import Array


class Quantized(Enum):
    """Where an integer tensor's scale and zero point come from."""

    OWN = "one scale and one zero point of its own"
    PER_AXIS = "the same, or several along an axis or in blocks"
    AS_WEIGHTS = "its own, for the tensor or for each output channel; generated with zero point 0"
    AS_BIAS = "the product of the factors' scales, which a case need not state"
    FIXED = "of an output: what `Operator.default_output` gives"
    NEVER = "it holds plain numbers, such as indices"


@dataclass(frozen=True)
class Like:
    """It has the type and the quantization of the input of this name; with no name, of the main input."""

    name: str = ""


@dataclass(frozen=True)
class Operand:
    """An input. Those that name no `types` and are not weights or a bias share one type, that of a matrix's `dtype`."""

    name: str
    quantized: Quantized | Like = Quantized.OWN
    types: tuple[str, ...] = ()  # where it has types of its own; the usual one first
    values: Callable[[Case], tuple[int, int]] | None = None  # the least and the greatest, from shapes and attributes
    # Where a range cannot say which values are valid or telling, as for a divisor: it gets the case once all inputs
    # are drawn, and gives the values that take the place of this one's. Values that a spec states are left alone.
    redraw: Callable[[Case], Array] | None = field(default=None, kw_only=True)
    optional: bool = False
    most: int = 1  # above 1, this last input stands for 1 to so many, called x0, x1 and so on
    constant: bool = False  # a model always holds its values
    symmetric: bool = False  # of weights: a matrix has no axis for their zero point
    in_blocks: bool = False  # of weights: they may also have a scale for each block of neighbours
    # Each input but the first has random numbers of its own, so that a new one changes no other's values.
    # The operators of the first release draw all from one sequence, and their goldens depend on it.
    shares_draws: bool = False

    @property
    def has_main_type(self) -> bool:
        return not self.types and self.quantized not in (Quantized.AS_WEIGHTS, Quantized.AS_BIAS)


@dataclass(frozen=True)
class Output:
    """With `Quantized.OWN` the operator requantizes, and a matrix fits the output's scale to `Operator.real`."""

    name: str = "output"
    quantized: Quantized | Like = Like()
    types: tuple[str, ...] = ()  # where it has not the main input's type; the usual one first
    most: int = 1  # as for an input
    exact: bool = False  # no tolerance applies, since an index that is 1 off is as wrong as any


Declared = TypeVar("Declared", Operand, Output)


@lru_cache(maxsize=4096)
def spelled_out(declared: tuple[Declared, ...], count: int, absent: tuple[int, ...] = ()) -> tuple[Declared, ...]:
    """Give each of `count` tensors its declaration: without the absent ones, and with a variadic one numbered."""
    spelled = list(declared)
    if declared[-1].most > 1:
        spelled[-1:] = [replace(declared[-1], name=f"{declared[-1].name}{i}") for i in range(count)]
    return tuple(each for place, each in enumerate(spelled) if place not in absent)[:count]


def names_in_words(declared: Sequence[Operand] | Sequence[Output], noun: str) -> str:
    *others, last = declared
    if last.most == 1:
        names = ", ".join(each.name for each in declared)
        return f"the {noun} {names}" if names != "output" else "one output"
    return " and ".join([*(each.name for each in others), f"1 to {last.most} {noun}"])
