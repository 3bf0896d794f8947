"""A case: one operator applied once."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from opconform.frozen import replace
from opconform.tensor import Tensor


@dataclass(frozen=True)
class Tolerance:
    """A tolerance that someone set. `lsb` speaks of integers, `ulp` of floats, `atol` and `rtol` of both."""

    lsb: int | None = None
    ulp: int | None = None
    atol: float | None = None
    rtol: float | None = None

    def stated(self) -> dict[str, float]:
        return {field.name: value for field in fields(self) if (value := getattr(self, field.name)) is not None}


@dataclass(frozen=True, eq=False)
class Case:
    """`attrs` holds every attribute of the operator, with defaults filled in and one entry per spatial axis.

    `output` describes the result. It has data only where the spec states it, and never in a backend's process.
    """

    id: str
    op: str
    attrs: Mapping[str, Any]
    inputs: tuple[Tensor, ...]
    output: Tensor
    reject: bool = False  # the case is invalid on purpose; `output` is a placeholder
    tolerances: tuple[Tolerance, ...] = ()  # the case's, then the spec's
    follow_profile: bool = False  # the stated output is the golden one, so a backend's profile may replace it

    @property
    def elements(self) -> int:
        return self.output.size + sum(x.size for x in self.inputs)

    def with_attrs(self, **attrs: Any) -> "Case":
        return replace(self, attrs={**self.attrs, **attrs})

    def blind(self) -> "Case":
        """The case as a backend sees it, with no hint of the answer."""
        if self.output.data is None and not self.reject:
            return self
        return replace(self, output=replace(self.output, data=None), reject=False)
