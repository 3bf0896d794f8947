"""The Python API: run a suite and read results. docs/ci.md lists the fields that are stable."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from pydantic import ValidationError

from opconform.case import Tolerance
from opconform.errors import UserError
from opconform.execute.lanes import Lanes
from opconform.file_kinds import kind_of
from opconform.files import check_kind, write_atomically
from opconform.result import Result, Run
from opconform.session import run as session
from opconform.session.plan import Plan
from opconform.session.publish import render
from opconform.session.results_file import read_run
from opconform.spec.models import ToleranceModel

__all__ = ["Result", "Run", "UserError", "read_results", "run", "write_report"]

File = str | PathLike[str]


def run(
    *specs: File,
    backends: Sequence[File] = (),
    select: str | Sequence[str] = (),
    jobs: int | None = None,
    timeout: float = Plan.timeout,
    tolerance: Mapping[str, float] | None = None,
    profile: str = "",
    baseline: File | None = None,
    strict: bool = False,
    config: File | None = None,
) -> Run:
    """As `opconform run`, but it writes and prints nothing. Raises `UserError` where the command would exit with 2."""
    plan = Plan(
        specs=[Path(spec) for spec in specs],
        backends=[str(backend) for backend in ([backends] if isinstance(backends, str | PathLike) else backends)],
        select=[select] if isinstance(select, str) else select,
        jobs=jobs,
        timeout=timeout,
        tolerance=_tolerance(tolerance or {}),
        profile=profile,
        baseline=Path(baseline) if baseline else None,
        strict=strict,
        config=Path(config) if config else None,
    )
    try:
        with Lanes(jobs) as lanes:
            return session.run(plan.with_configured_gate(), lanes)
    except session.Interrupted:
        raise KeyboardInterrupt from None


def read_results(path: File) -> Run:
    return read_run(Path(path))


def write_report(run: Run, kind: str, path: File) -> None:
    """`kind` is json, html, junit or markdown. A file that holds something else is not replaced."""
    content = render(kind, run).encode(errors="backslashreplace")
    check_kind(Path(path), kind_of(content))
    write_atomically(Path(path), content)


def _tolerance(stated: Mapping[str, float]) -> Tolerance:
    try:
        return Tolerance(**ToleranceModel.model_validate(stated).model_dump())
    except ValidationError:
        raise UserError(f"tolerance is {dict(stated)}; it takes lsb, ulp, atol and rtol, each from 0") from None
