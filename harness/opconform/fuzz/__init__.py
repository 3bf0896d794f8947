"""A run of fresh cases for as long as time allows. It counts them all, and keeps only what explains the failures."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from opconform import ops
from opconform.core.result import Run
from opconform.errors import InvalidCase, UserError
from opconform.execute.executors import Executors, Workers
from opconform.files import check_writable
from opconform.fuzz.saving import save_failures
from opconform.fuzz.statistics import FuzzStatistics, Row
from opconform.generate.fuzz import fuzz_template
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import Batch, run_batch
from opconform.run.findings import findings_of
from opconform.run.plan import Plan
from opconform.run.session import Session

_MOST_CASES = 100  # of a batch, which should take about a second
_LAPS_PER_IDLE_TURN = 20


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
    """Run random cases of the operators in `plan.select`, and tell `progress` the numbers of cases and failures.

    After Ctrl-C the failures so far are saved whole, with no cause.
    """
    names = list(dict.fromkeys(name for text in plan.select or [""] for name in _operators(text)))
    session, statistics = Session(plan), FuzzStatistics(())
    check_writable(campaign.folder / "spec.yaml")
    executors, interrupted = Executors(plan.jobs), False
    try:
        with executors:
            session.start(executors, use_goldens=False)
            statistics = FuzzStatistics(session.table.backends)
            for _, rows in executors.map(_draw_and_run, _tasks(statistics, names, campaign, executors.jobs)):
                statistics.add(rows)
                progress(statistics.cases, statistics.failures())
            statistics.hand_to(session)
            run = session.conclude(executors)
    except KeyboardInterrupt:
        interrupted = True
        statistics.hand_to(session)
        findings = findings_of(session.table.by_backend(session.selection.templates))
        run = replace(session.so_far(), findings=findings)
    run, saved = save_failures(run, session.selection.templates, campaign.folder)
    return Outcome(replace(statistics.with_tallies(run), suite=f"seed {campaign.seed}"), saved, interrupted)


def _operators(text: str) -> list[str]:
    """Find the operator of this name, or else those whose names contain it."""
    try:
        return [ops.operator(text).name]
    except InvalidCase as error:
        if names := [name for name in ops.operators() if text.lower() in name]:
            return names
        raise UserError(str(error)) from None


@dataclass(frozen=True)
class _Task:
    backends: Sequence[BackendUnderTest]
    seed: int
    cases: Sequence[tuple[str, int]]  # the operator and the number of each


def _tasks(statistics: FuzzStatistics, names: Sequence[str], campaign: Campaign, jobs: int) -> Iterator[_Task]:
    # A count of cases must mean the same ones in every run, so it takes no notice of the results.
    turns = islice(take_turns(names, lambda op: not campaign.cases and statistics.nobody_runs(op)), campaign.cases)
    started, drawn, size = time.monotonic(), 0, 1
    while cases := list(islice(turns, size)):
        yield _Task(statistics.backends, campaign.seed, cases)
        if (elapsed := time.monotonic() - started) >= campaign.seconds:
            return
        drawn += len(cases)
        size = max(min(_MOST_CASES, 2 * size, int(drawn / elapsed / jobs)), 1)


def take_turns(names: Sequence[str], is_idle: Callable[[str], bool]) -> Iterator[tuple[str, int]]:
    """Yield each operator with its next case's number. An idle one keeps a few turns, in case it is only choosy."""
    numbers = {name: count() for name in names}
    for lap in count():
        yield from (
            (name, next(numbers[name])) for name in names if lap % _LAPS_PER_IDLE_TURN == 0 or not is_idle(name)
        )


def _draw_and_run(workers: Workers, task: _Task) -> list[Row]:
    templates = [fuzz_template(ops.operator(name), task.seed, number) for name, number in task.cases]
    judged, width = run_batch(workers, Batch(task.backends, templates, {})), len(task.backends)
    return [(template, judged[i * width : (i + 1) * width]) for i, template in enumerate(templates)]
