"""A case: one operator applied once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from opconform.core.tensor import Tensor

Item = TypeVar("Item")


@dataclass(frozen=True)
class Tolerance:
    """A tolerance that someone set. `lsb` speaks of integers, `ulp` of floats, `atol` and `rtol` of both."""

    lsb: int | None = None
    ulp: int | None = None
    atol: float | None = None
    rtol: float | None = None

    def stated(self) -> dict[str, float]:
        return {field.name: value for field in fields(Tolerance) if (value := getattr(self, field.name)) is not None}

    def for_case(self, case: "Case") -> "Tolerance":
        return self

    def __str__(self) -> str:
        return "; ".join(f"{name} {value}" for name, value in self.stated().items())


@dataclass(frozen=True, eq=False)
class Case:
    """`attrs` holds every attribute of the operator, with defaults filled in and one entry per spatial axis.

    `outputs` describe the results. They have data only where the spec states it, and never in a backend's process.
    """

    id: str
    op: str
    attrs: Mapping[str, Any]
    inputs: tuple[Tensor, ...]
    outputs: tuple[Tensor, ...]
    reject: bool = False  # the case is invalid on purpose; its outputs are placeholders
    tolerances: tuple[Tolerance, ...] = ()  # the case's, then the spec's
    follow_profile: bool = False  # the stated outputs are the golden ones, so a backend's profile may replace them
    absent: tuple[int, ...] = ()  # the places in the signature of optional inputs that are left out before another

    @property
    def output(self) -> Tensor:
        """The first output, which for most operators is the only one."""
        return self.outputs[0]

    @property
    def operands(self) -> list[Tensor | None]:
        """The inputs at their places in the signature, with None for those that are `absent`."""
        operands: list[Tensor | None] = list(self.inputs)
        for place in self.absent:
            operands.insert(place, None)
        return operands

    @property
    def tensors(self) -> tuple[Tensor, ...]:
        return self.inputs + self.outputs

    @property
    def elements(self) -> int:
        return sum(x.size for x in self.tensors)

    def with_attrs(self, **attrs: Any) -> "Case":
        return replace(self, attrs={**self.attrs, **attrs})

    def with_input(self, position: int, x: Tensor) -> "Case":
        return replace(self, inputs=replaced(self.inputs, position, x))

    def with_operands(self, operands: Sequence[Tensor | None]) -> "Case":
        """Replace the inputs, given as `operands` lists them."""
        last = max(place for place, x in enumerate(operands) if x is not None)
        absent = tuple(place for place in range(last) if operands[place] is None)
        return replace(self, inputs=tuple(x for x in operands if x is not None), absent=absent)

    def with_output(self, y: Tensor, position: int = 0) -> "Case":
        return replace(self, outputs=replaced(self.outputs, position, y))

    def blind(self) -> "Case":
        """The case as a backend sees it, with no hint of the answer."""
        if not self.reject and all(y.data is None for y in self.outputs):
            return self
        return replace(self, outputs=tuple(replace(y, data=None) for y in self.outputs), reject=False)


def replaced(items: tuple[Item, ...], position: int, item: Item) -> tuple[Item, ...]:
    return (*items[:position], item, *items[position + 1 :])
