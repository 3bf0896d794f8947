"""What differs between two runs."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from opconform.core.result import Result, Run

Kind = Literal["broke", "changed", "appeared", "fixed", "vanished"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Difference(NamedTuple):
    """In one part of the runs' origins."""

    what: str
    old: str
    new: str

    @property
    def is_code(self) -> bool:
        return self.what.startswith(("file ", "module "))


@dataclass(frozen=True)
class Change:
    """Of one case on one backend."""

    kind: Kind
    old: Result | None
    new: Result | None
    regression: bool = False  # it fails the gate

    @property
    def latest(self) -> Result:
        result = self.new or self.old
        assert result is not None
        return result


@dataclass(frozen=True)
class CostChange:
    """Of one part of `Cost`, over an operator's cases that both runs counted."""

    backend: str
    op: str
    measure: str
    cases: int
    old: int  # instructions add up; of bytes this is the most
    new: int
    worst: tuple[str, int, int] | None  # the case that grew by the largest share, with its two counts
    is_past_limit: bool


@dataclass(frozen=True)
class Comparison:
    old: Run
    new: Run
    changes: tuple[Change, ...]
    unchanged: int
    problems: tuple[str, ...]  # what fails the gate apart from the changes
    differences: tuple[Difference, ...] = ()  # in what decided the verdicts
    costs: tuple[CostChange, ...] = ()
    counted: int = 0  # the cases that have costs in both runs
    names: tuple[str, str] = ("old", "new")  # of the results files

    @property
    def regressed(self) -> bool:
        return bool(self.problems) or any(change.regression for change in self.changes)
