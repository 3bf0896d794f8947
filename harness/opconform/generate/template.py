"""A template is a case before its values are drawn: cheap to list, count and send to another process."""

from dataclasses import dataclass, field

from opconform.core.case import Case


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

    @property
    def id(self) -> str:
        return self.case.id
