"""What to run, and the cases that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from opconform.case import Tolerance
from opconform.errors import UserError
from opconform.spec.suite import Spec, find_specs, load_spec, narrow


@dataclass(frozen=True, kw_only=True)
class Plan:
    specs: Sequence[Path] = ()  # files and folders; none is the built-in suite
    backends: Sequence[str] = ()  # none is numpy, tflite and c
    select: str = ""  # keeps the cases whose id contains it
    jobs: int | None = None  # None is every core
    timeout: float = 30.0  # seconds per case
    tolerance: Tolerance = field(default_factory=Tolerance)
    profile: str = ""  # for every backend, in place of its own
    config: Path | None = None  # None is opconform.yaml in the current folder, if there is one
    shrink_time: float | None = None  # seconds; None is as long as the cases took, from 2 to 10

    def shrink_seconds(self, run_seconds: float) -> float:
        return min(max(run_seconds, 2), 10) if self.shrink_time is None else self.shrink_time

    def flags(self) -> tuple[str, ...]:
        """The command-line flags that a rerun of one case needs to get the same verdict."""
        changed = [name for name in ("timeout", "profile", "config") if getattr(self, name) != getattr(Plan, name)]
        values = self.tolerance.stated() | {name: getattr(self, name) for name in changed}
        return tuple(word for name, value in values.items() for word in (f"--{name}", str(value)))


def select_specs(paths: Sequence[Path], text: str = "") -> list[Spec]:
    """The specs that have a case whose id contains `text`, with only those cases."""
    specs = specs_holding(paths, text)
    return [replace(spec, drafts=tuple(draft for draft in spec.drafts if text in draft.id)) for spec in specs]


def specs_holding(paths: Sequence[Path], text: str) -> list[Spec]:
    specs = [load_spec(file) for file in narrow(find_specs(paths), text)]
    if holding := [spec for spec in specs if any(text in draft.id for draft in spec.drafts)]:
        return holding
    raise UserError(f"no case's id contains '{text}'; `opconform list cases` shows the ids")
