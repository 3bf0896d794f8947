"""Attributes that name axes of the first input, or have an entry for each. A negative axis counts from the last."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from opconform.core.case import Case, replaced
from opconform.core.tensor import Shape
from opconform.errors import InvalidCase
from opconform.ops.parameters import REQUIRED, Parameter
from opconform.ops.rules import MAX_RANK
from opconform.ops.sampling import Sampler

AxisNumber = Annotated[int, Field(ge=-MAX_RANK, lt=MAX_RANK)]


@dataclass(frozen=True, eq=False)
class Axis(Parameter):
    kind: Any = AxisNumber
    default: Any = REQUIRED
    takes: str = "an axis, from 0 or back from -1"

    def check(self, case: Case, name: str) -> None:
        if case.attrs[name] is not None:
            _require_axes_exist([case.attrs[name]], case, name)

    def without_axis(self, value: Any, axis: int, rank: int) -> Any:
        return value if value in (-1, None) else value % rank - (value % rank > axis)

    def sample_integer(self, sampler: Sampler, least: int) -> int:
        return sampler.axis()


@dataclass(frozen=True, eq=False)
class Axes(Parameter):
    kind: Any = tuple[AxisNumber, ...]
    default: Any = REQUIRED
    takes: str = "a list of axes, from 0 or back from -1"

    def check(self, case: Case, name: str) -> None:
        _require_axes_exist(case.attrs[name], case, name)

    def without_axis(self, value: Any, axis: int, rank: int) -> Any:
        return tuple(each % rank - (each % rank > axis) for each in value if each % rank != axis)

    def sample_integer(self, sampler: Sampler, least: int) -> int:
        return sampler.axis()


@dataclass(frozen=True, eq=False)
class Permutation(Axes):
    takes: str = "for each axis of the output, the input's axis, from 0"

    def check(self, case: Case, name: str) -> None:
        _require_entry_per_axis(case, name, "entries")
        if sorted(order := case.attrs[name]) != list(range(len(order))):
            raise InvalidCase(f"{name} is {list(order)}; name each axis from 0 to {len(order) - 1} once", "attrs", name)

    def sample(self, sampler: Sampler) -> Any:
        return sampler.shuffled(range(len(sampler.shape)))


@dataclass(frozen=True, eq=False)
class PerAxis(Parameter):
    """A value for each axis. One whole number stands for all of them."""

    entries: str = "entries"  # what a message calls them

    def completed(self, value: Any, case: Case) -> Any:
        return (value,) * len(case.inputs[0].shape) if isinstance(value, int) else value

    def check(self, case: Case, name: str) -> None:
        _require_entry_per_axis(case, name, self.entries)

    def without_axis(self, value: Any, axis: int, rank: int) -> Any:
        return value[:axis] + value[axis + 1 :]


def from_first(axes: Iterable[int], case: Case) -> tuple[int, ...]:
    """The same axes of the first input, counted from 0."""
    return tuple(axis % len(case.inputs[0].shape) for axis in axes)


def with_length(shape: Shape, axis: int, length: int) -> Shape:
    return replaced(shape, axis % len(shape), length)


def _require_axes_exist(axes: Iterable[int], case: Case, name: str) -> None:
    rank = len(case.inputs[0].shape)
    for axis in axes:
        if not -rank <= axis < rank:
            raise InvalidCase(f"the input has no axis {axis}; {name} takes {-rank} to {rank - 1} here", "attrs", name)


def _require_entry_per_axis(case: Case, name: str, entries: str) -> None:
    if (found := len(case.attrs[name])) != (rank := len(case.inputs[0].shape)):
        message = f"{name} has {found} {entries}; the input has {rank} axes and needs one for each"
        raise InvalidCase(message, "attrs", name)
