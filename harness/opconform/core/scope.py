"""The cases that a profile or a tolerance is limited to."""

from dataclasses import dataclass, field
from typing import Self

from opconform.core.case import Case, Tolerance
from opconform.core.dtypes import DTYPES


@dataclass(frozen=True)
class Scope:
    """Operators and types. Where it names none, it takes all."""

    operators: tuple[str, ...] = ()
    dtypes: tuple[str, ...] = ()

    @classmethod
    def of(cls, text: str) -> Self:
        words = text.split()
        return cls(tuple(word for word in words if word not in DTYPES), tuple(filter(DTYPES.__contains__, words)))

    def __str__(self) -> str:
        return " ".join((*self.operators, *self.dtypes))

    def holds(self, case: Case) -> bool:
        """A case has the types of its first input and of its first output."""
        has_type = not self.dtypes or case.inputs[0].dtype in self.dtypes or case.output.dtype in self.dtypes
        return has_type and (not self.operators or case.op in self.operators)


@dataclass(frozen=True)
class ScopedTolerance(Tolerance):
    """It states nothing itself, and so has no effect where there is no case, as on a whole model."""

    scope: Scope = Scope()
    within: Tolerance = field(default_factory=Tolerance)

    def for_case(self, case: Case) -> Tolerance:
        return self.within if self.scope.holds(case) else self

    def __str__(self) -> str:
        return f"{self.within} for {self.scope}"
