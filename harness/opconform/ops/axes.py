"""Attributes that name axes, or have an entry for each. A negative axis counts from the last."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from opconform.core.case import Case
from opconform.errors import InvalidCase
from opconform.ops.rules import MAX_RANK

Axis = Annotated[int, Field(ge=-MAX_RANK, lt=MAX_RANK)]
Axes = tuple[Axis, ...]


def from_first(axes: Iterable[int], case: Case) -> tuple[int, ...]:
    """The same axes of the first input, counted from 0."""
    return tuple(axis % len(case.inputs[0].shape) for axis in axes)


def require_axes_exist(case: Case, name: str) -> None:
    rank, value = len(case.inputs[0].shape), case.attrs[name]
    for axis in value if isinstance(value, tuple) else (value,):
        if not -rank <= axis < rank:
            raise InvalidCase(f"the input has no axis {axis}; {name} takes {-rank} to {rank - 1} here", "attrs", name)


def require_entry_per_axis(case: Case, name: str) -> None:
    if (found := len(case.attrs[name])) != (rank := len(case.inputs[0].shape)):
        raise InvalidCase(
            f"{name} has {found} entries; the input has {rank} axes and needs one for each", "attrs", name
        )
