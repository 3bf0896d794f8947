"""The cases that a condition must account for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from opconform.explain.conditions.facts import Facts, Source


@dataclass(frozen=True)
class Outcomes:
    failing: Sequence[Facts] = ()
    passing: Sequence[Facts] = ()

    def __len__(self) -> int:
        return len(self.failing) + len(self.passing)

    @property
    def share(self) -> float:
        """The share that fails."""
        return len(self.failing) / max(len(self), 1)

    def where(self, holds: Callable[[Facts], bool]) -> "Outcomes":
        return Outcomes(list(filter(holds, self.failing)), list(filter(holds, self.passing)))


@dataclass(frozen=True)
class Evidence:
    run: Outcomes = Outcomes()
    experiments: Outcomes = Outcomes()
    sources: Sequence[Source] = ()  # of the facts that a condition may speak of
    values_matter: bool = False

    @property
    def all(self) -> Outcomes:
        return Outcomes([*self.experiments.failing, *self.run.failing], [*self.experiments.passing, *self.run.passing])

    def where(self, holds: Callable[[Facts], bool]) -> "Evidence":
        return replace(self, run=self.run.where(holds), experiments=self.experiments.where(holds))
