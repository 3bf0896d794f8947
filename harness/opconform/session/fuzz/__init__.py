"""A run of fresh cases for as long as time allows. It counts them all, and keeps only what explains the failures."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform import ops
from opconform.errors import InvalidCase, UserError
from opconform.execute.lanes import Lanes, Workers
from opconform.files import check_writable
from opconform.result import Run
from opconform.session.batch import Batch, run_batch
from opconform.session.findings import find_findings
from opconform.session.fuzz.ledger import Ledger, Row
from opconform.session.fuzz.saving import save_failures
from opconform.session.plan import Plan
from opconform.session.run import Session
from opconform.session.subjects import Subject
from opconform.spec.fuzz import fuzz_draft

_MOST_CASES = 100  # of a batch, which should take about a second


@dataclass(frozen=True)
class Campaign:
    seed: int
    seconds: float
    cases: int | None  # at most
    folder: Path


@dataclass(frozen=True)
class Outcome:
    run: Run
    saved: Sequence[Path]  # one spec for each finding
    interrupted: bool


def fuzz(plan: Plan, campaign: Campaign, progress: Callable[[int, int], None]) -> Outcome:
    """`plan.select` picks the operators, and `progress` is told the numbers of cases and of failures.

    After Ctrl-C the failures so far are saved whole, with no cause.
    """
    names, session, ledger = _operators(plan.select), Session(plan), Ledger()
    check_writable(campaign.folder / "spec.yaml")
    lanes, interrupted = Lanes(plan.jobs), False
    try:
        with lanes:
            session.start(lanes, use_goldens=False)
            ledger.subjects = session.table.subjects
            for _, rows in lanes.map(_draw_and_run, _tasks(ledger.subjects, names, campaign, lanes.jobs)):
                ledger.add(rows)
                progress(ledger.cases, ledger.failures())
            ledger.hand_to(session)
            run = session.conclude(lanes)
    except KeyboardInterrupt:
        interrupted = True
        ledger.hand_to(session)
        findings = find_findings(lanes, session.table.columns(session.selection.drafts), seconds=0)
        run = replace(session.so_far(), findings=findings)
    run, saved = save_failures(run, session.selection.drafts, campaign.folder)
    return Outcome(ledger.with_tallies(run), saved, interrupted)


def _operators(text: str) -> list[str]:
    """The operator of this name, or else those whose names contain it."""
    try:
        return [ops.operator(text).name]
    except InvalidCase as error:
        if names := [name for name in ops.operators() if text.lower() in name]:
            return names
        raise UserError(str(error)) from None


@dataclass(frozen=True)
class _Task:
    subjects: Sequence[Subject]
    seed: int
    cases: Sequence[tuple[str, int]]  # the operator and the number of each


def _tasks(subjects: Sequence[Subject], names: Sequence[str], campaign: Campaign, jobs: int) -> Iterator[_Task]:
    """The operators take turns."""
    started, start, size = time.monotonic(), 0, 1
    while start != campaign.cases:
        end = min(start + size, campaign.cases or start + size)
        yield _Task(subjects, campaign.seed, [(names[i % len(names)], i // len(names)) for i in range(start, end)])
        if (elapsed := time.monotonic() - started) >= campaign.seconds:
            return
        start, size = end, max(min(_MOST_CASES, 2 * size, int(end / elapsed / jobs)), 1)


def _draw_and_run(workers: Workers, task: _Task) -> list[Row]:
    drafts = [fuzz_draft(ops.operator(name), task.seed, number) for name, number in task.cases]
    judged, width = run_batch(workers, Batch(task.subjects, drafts, {})), len(task.subjects)
    return [(draft, judged[i * width : (i + 1) * width]) for i, draft in enumerate(drafts)]
