"""What to run, and on which terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from opconform.core.case import Tolerance
from opconform.errors import UserError
from opconform.execute.config import load_config

_SWITCHES = ("sanitize", "misalign")
_TOLERANCES: dict[str, Callable[[str], Any]] = {"lsb": int, "ulp": int, "atol": float, "rtol": float}
_VALUES = _TOLERANCES | {"timeout": float, "profile": str, "config": Path, "target": str, "baseline": Path}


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
    sample: int | None = None  # how many of the selected cases to run; None is all
    shard: tuple[int, int] | None = None  # its number, from 1, and how many there are
    baseline: Path | None = None
    update_baseline: bool = False
    strict: bool = False  # an xpass fails the run
    fail_fast: bool = False
    shrink_time: float | None = None  # seconds; None is half as long again as the cases took, from 20 to 30
    target: str = ""  # for every C backend, in place of its own
    sanitize: bool = False
    misalign: bool = False
    count: bool = False  # what each case costs a C backend
    coverage: bool = False  # of a C backend's sources
    variants: Mapping[str, str] = field(default_factory=dict)  # by backend: the one variant of its profile to try

    def spec_paths(self) -> Sequence[Path]:
        return self.specs or load_config(self.config).spec_paths()

    def with_configured_gate(self) -> "Plan":
        config = load_config(self.config)
        return replace(self, baseline=self.baseline or config.baseline, strict=self.strict or config.strict)

    def c_options(self) -> dict[str, str]:
        switches = {name: "true" for name in _SWITCHES if getattr(self, name)}
        return ({"target": self.target} if self.target else {}) | switches

    def shrink_seconds(self, run_seconds: float) -> float:
        return min(max(1.5 * run_seconds, 20), 30) if self.shrink_time is None else self.shrink_time

    def flags(self) -> tuple[str, ...]:
        """The command-line flags that a rerun of one case needs to get the same verdict."""
        changed = [
            name for name in ("timeout", "profile", "config", "target") if getattr(self, name) != getattr(Plan, name)
        ]
        values = self.tolerance.stated() | {name: getattr(self, name) for name in changed}
        switches = [f"--{name}" for name in _SWITCHES if getattr(self, name)]
        return (*(word for name, value in values.items() for word in (f"--{name}", str(value))), *switches)

    def gate_flags(self) -> tuple[str, ...]:
        return (*(("--baseline", str(self.baseline)) if self.baseline else ()), *(["--strict"] if self.strict else []))

    def after_flags(self, flags: Sequence[str]) -> "Plan":
        """Take from an earlier plan's `flags` and `gate_flags` whatever this one leaves at its default."""
        earlier = _read_flags(flags)
        tolerance: dict[str, Any] = {name: earlier.pop(name) for name in _TOLERANCES if name in earlier}
        tolerance.update(self.tolerance.stated())
        unset = {name: value for name, value in earlier.items() if getattr(self, name) == getattr(Plan, name)}
        return replace(self, tolerance=Tolerance(**tolerance), **unset)


def _read_flags(flags: Sequence[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    words = iter(flags)
    for flag in words:
        name = flag.removeprefix("--")
        try:
            values[name] = name in (*_SWITCHES, "strict") or _VALUES[name](next(words))
        except (KeyError, ValueError, StopIteration):
            raise UserError(f"the earlier results are damaged at the flag {flag}; run without --last-failed") from None
    return values
