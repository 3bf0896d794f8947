"""What to run, and on which terms."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from opconform.case import Tolerance
from opconform.execute.config import load_config

_SWITCHES = ("sanitize", "misalign")


@dataclass(frozen=True, kw_only=True)
class Plan:
    specs: Sequence[Path] = ()  # files and folders; none is the built-in suite
    backends: Sequence[str] = ()  # none is numpy, tflite and c
    select: Sequence[str] = ()  # keeps the cases whose id contains one of these; none is all
    jobs: int | None = None  # None is every core
    timeout: float = 30.0  # seconds per case
    tolerance: Tolerance = field(default_factory=Tolerance)
    profile: str = ""  # for every backend, in place of its own
    config: Path | None = None  # None is opconform.yaml in the current folder, if there is one
    only: frozenset[str] | None = None  # ids; None is all
    shard: tuple[int, int] | None = None  # its number, from 1, and how many there are
    baseline: Path | None = None
    update_baseline: bool = False
    strict: bool = False  # an xpass fails the run
    fail_fast: bool = False
    shrink_time: float | None = None  # seconds; None is as long as the cases took, from 2 to 10
    target: str = ""  # for every C backend, in place of its own
    sanitize: bool = False
    misalign: bool = False

    def spec_paths(self) -> Sequence[Path]:
        return self.specs or load_config(self.config).spec_paths()

    def with_configured_gate(self) -> "Plan":
        config = load_config(self.config)
        return replace(self, baseline=self.baseline or config.baseline, strict=self.strict or config.strict)

    def c_options(self) -> dict[str, str]:
        switches = {name: "true" for name in _SWITCHES if getattr(self, name)}
        return ({"target": self.target} if self.target else {}) | switches

    def shrink_seconds(self, run_seconds: float) -> float:
        return min(max(run_seconds, 2), 10) if self.shrink_time is None else self.shrink_time

    def flags(self) -> tuple[str, ...]:
        """The command-line flags that a rerun of one case needs to get the same verdict."""
        changed = [
            name for name in ("timeout", "profile", "config", "target") if getattr(self, name) != getattr(Plan, name)
        ]
        values = self.tolerance.stated() | {name: getattr(self, name) for name in changed}
        switches = [f"--{name}" for name in _SWITCHES if getattr(self, name)]
        return (*(word for name, value in values.items() for word in (f"--{name}", str(value))), *switches)
