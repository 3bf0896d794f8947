"""The Python API: run a suite and read results. docs/guides/ci.md lists the fields that are stable."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from os import PathLike
from pathlib import Path

from pydantic import ValidationError

from opconform.core.case import Tolerance
from opconform.core.result import Result, Run
from opconform.errors import UserError
from opconform.execute.config import use_plugins
from opconform.execute.executors import Executors
from opconform.file_kinds import kind_of
from opconform.files import check_kind, write_atomically
from opconform.registry import plugin_faults
from opconform.run import session
from opconform.run.plan import Plan
from opconform.run.publish import render
from opconform.run.results_file import read_run
from opconform.spec.models import ToleranceModel

__all__ = ["Result", "Run", "UserError", "read_results", "run", "write_report"]

File = str | PathLike[str]


def run(
    *specs: File,
    backends: File | Iterable[File] = (),
    select: str | Iterable[str] = (),
    jobs: int | None = None,
    timeout: float = Plan.timeout,
    tolerance: Mapping[str, float] | None = None,
    profile: str = "",
    baseline: File | None = None,
    strict: bool = False,
    config: File | None = None,
    sample: int | None = None,
) -> Run:
    """As `opconform run`, but it writes and prints nothing. Raises `UserError` where the command would exit with 2."""
    if jobs is not None and not (isinstance(jobs, Integral) and jobs >= 0):
        raise UserError(f"jobs is {jobs!r}; it takes a whole number from 1, or None for every core")
    if not (isinstance(timeout, Real) and timeout > 0):
        raise UserError(f"timeout is {timeout!r}; it takes a number of seconds above 0")
    if sample is not None and not (isinstance(sample, Integral) and sample > 0):
        raise UserError(f"sample is {sample!r}; it takes a whole number from 1, or None for every case")
    plan = Plan(
        specs=[Path(spec) for spec in specs],
        backends=_words("backends", backends),
        select=_words("select", select),
        sample=sample,
        jobs=jobs,
        timeout=timeout,
        tolerance=_tolerance(tolerance or {}),
        profile=profile,
        baseline=Path(baseline) if baseline else None,
        strict=strict,
        config=Path(config) if config else None,
    )
    use_plugins(plan.config)
    try:
        with plugin_faults(), Executors(jobs) as executors:
            return session.run(plan.with_configured_gate(), executors)
    except session.Interrupted:
        raise KeyboardInterrupt from None


def read_results(path: File) -> Run:
    return read_run(Path(path))


def write_report(run: Run, kind: str, path: File) -> None:
    """`kind` is json, html, junit or markdown. A file that holds something else is not replaced."""
    if kind.startswith("diff-"):
        raise UserError(f"a '{kind}' report is of two runs; choose from json, html, junit, markdown")
    content = render(kind, run).encode(errors="backslashreplace")
    if not kind_of(content) and Path(path).is_file():  # nothing tells an earlier one from the user's own files
        raise UserError(f"cannot write {path}: a '{kind}' report replaces no file; write somewhere else")
    check_kind(Path(path), kind_of(content))
    write_atomically(Path(path), content)


def _words(name: str, given: File | Iterable[File]) -> list[str]:
    """One or several as a list. A glob or a filter that finds nothing must not stand for the default."""
    words = [str(each) for each in ([given] if isinstance(given, str | PathLike) else given or ())]
    if not words and not isinstance(given, Sequence):
        raise UserError(f"{name} holds nothing; give at least one, or leave it out for the default")
    return words


def _tolerance(stated: Mapping[str, float]) -> Tolerance:
    try:
        return Tolerance(**ToleranceModel.model_validate(stated).model_dump(exclude_unset=True))
    except ValidationError:
        raise UserError(f"tolerance is {dict(stated)}; it takes lsb, ulp, atol and rtol, each from 0") from None
