"""A template is a case before its values are drawn: cheap to list, count and send to another process."""

from dataclasses import dataclass, field

from opconform import ops
from opconform.core.case import Case
from opconform.ops.describe import describe_undrawn


@dataclass(frozen=True)
class Distribution:
    """How to draw what a tensor lacks. None keeps what the tensor has."""

    values: str = "random"
    scale: str | None = None
    zero_point: str | None = None


@dataclass(frozen=True)
class CaseTemplate:
    case: Case
    inputs: tuple[Distribution, ...]
    outputs: tuple[Distribution, ...] = ()  # none, where a spec has stated all that they need
    multiplier: float | str = "fit"
    drawn: bytes = field(default=b"", compare=False, repr=False)  # the whole case, pickled, if it was drawn before
    listing: tuple[str, str] | None = field(default=None, compare=False, repr=False)  # `listed`, if worked out before

    def listed(self) -> tuple[str, str]:
        """Give the case's type and its parameters, as the results file lists them."""
        return self.listing or (ops.main_dtype(self.case), describe_undrawn(self.case))

    @property
    def id(self) -> str:
        return self.case.id
