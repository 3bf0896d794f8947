"""A run of fresh cases for as long as time allows. It counts them all, and keeps only what explains the failures."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from opconform import ops
from opconform.core.case import Case
from opconform.core.result import Run
from opconform.errors import InvalidCase, UserError
from opconform.execute.executors import Executors, Workers
from opconform.files import check_writable
from opconform.fuzz.corpus import Mutation
from opconform.fuzz.guide import Found, Guide, feedback, start_guide
from opconform.fuzz.saving import save_failures
from opconform.fuzz.statistics import FuzzStatistics, Row
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import fuzz_row
from opconform.generate.mutate import Seed, mutant
from opconform.generate.template import CaseTemplate, Distribution
from opconform.run.backends import BackendUnderTest, with_declined
from opconform.run.batch import Batch, ask_all, judge_batch
from opconform.run.findings import findings_of
from opconform.run.plan import Plan
from opconform.run.selection import select_specs
from opconform.run.session import Session
from opconform.spec.suite import BUILT_IN

_MOST_CASES = 100  # of a batch, which should take about a second
_PATIENCE, _GUIDED_PATIENCE = 100, 10  # unsupported cases of an operator; mutation gets past a choosy opc_plan
_LAPS_PER_IDLE_TURN = 20
_MUTATED_SHARE = 0.7  # of a guided run's cases; the others are drawn


@dataclass(frozen=True)
class Campaign:
    seed: int
    seconds: float
    cases: int | None  # at most
    folder: Path
    guided: bool | None = None  # by the code of C backends; None is yes, unless a count of cases must be repeatable
    keep: Path | None = None  # the folder for cases that reach new code


@dataclass(frozen=True)
class Outcome:
    run: Run
    saved: Sequence[Path]  # one spec for each finding
    interrupted: bool
    edges: int = 0  # of the C backends' code, that the cases reached
    kept: Sequence[Path] = ()


def fuzz(plan: Plan, campaign: Campaign, progress: Callable[[int, int], None]) -> Outcome:
    """Run random cases of the operators in `plan.select`, and tell `progress` the numbers of cases and failures.

    After Ctrl-C the failures so far are saved whole, with no cause.
    """
    names = list(dict.fromkeys(name for text in plan.select or [""] for name in _operators(text)))
    session, statistics = Session(plan), FuzzStatistics(())
    for folder in filter(None, [campaign.folder, campaign.keep]):
        check_writable(folder / "spec.yaml")
    executors, interrupted, guide = Executors(plan.jobs), False, Guide((), 0)
    kept: list[Path] = []
    try:
        with executors:
            known = _known_cases(plan, campaign.keep, names, executors) if campaign.keep else []
            session.start(executors, use_goldens=False)
            backends = [with_declined(executors, each, names) if known else each for each in session.table.backends]
            statistics = FuzzStatistics(backends)
            if campaign.guided or campaign.keep or (campaign.guided is None and not campaign.cases):
                pairs, insist = (
                    list(zip(backends, session.records, strict=True)),
                    bool(campaign.guided or campaign.keep),
                )
                guide = start_guide(executors, pairs, campaign.seed, insist=insist)
            for _, (rows, found) in executors.map(_run, _tasks(statistics, guide, names, campaign, executors.jobs)):
                statistics.add(rows)
                guide.add(found)
                progress(statistics.cases, statistics.failures())
            kept += guide.keep(executors, known, campaign.keep) if campaign.keep else []
            statistics.hand_to(session)
            run = session.conclude(executors)
    except KeyboardInterrupt:
        interrupted = True
        statistics.hand_to(session)
        findings = findings_of(session.table.by_backend(session.selection.templates))
        run = replace(session.so_far(), findings=findings)
    run, saved = save_failures(run, session.selection.templates, campaign.folder)
    run = replace(statistics.with_tallies(run), suite=f"seed {campaign.seed}")
    return Outcome(run, saved, interrupted, guide.edges, kept)


def _known_cases(plan: Plan, kept: Path, names: Sequence[str], executors: Executors) -> list[CaseTemplate]:
    """List the cases of these operators that `opconform run` would run, and those that were kept before."""
    earlier = [kept] if any(kept.glob("*.yaml")) else []
    specs = select_specs([*(plan.spec_paths() or [BUILT_IN]), *earlier], (), executors)
    return [template for spec in specs for template in spec.templates if template.case.op in names]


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
    mutations: Sequence[tuple[str, Mutation]]  # each after its case's id
    guided: frozenset[str]  # the backends that give feedback


def _tasks(
    statistics: FuzzStatistics, guide: Guide, names: Sequence[str], campaign: Campaign, jobs: int
) -> Iterator[_Task]:
    # A count of cases must mean the same ones in every run, so it takes no notice of the results.
    guided = frozenset(backend.name for backend in guide.backends)
    patience = _GUIDED_PATIENCE if len(guided) == len(statistics.backends) else _PATIENCE
    turns = take_turns(names, lambda op: not campaign.cases and statistics.nobody_runs(op, patience))
    started, drawn, size = time.monotonic(), 0, 1
    while size := min(size, campaign.cases - drawn) if campaign.cases else size:
        mutations = guide.mutations(int(size * _MUTATED_SHARE))[:size]
        yield _Task(statistics.backends, campaign.seed, list(islice(turns, size - len(mutations))), mutations, guided)
        if (elapsed := time.monotonic() - started) >= campaign.seconds:
            return
        drawn += size
        size = max(min(_MOST_CASES, 2 * size, int(drawn / elapsed / jobs)), 1)


def take_turns(names: Sequence[str], is_idle: Callable[[str], bool]) -> Iterator[tuple[str, int]]:
    """Yield each operator with its next case's number. An idle one keeps a few turns, in case it is only choosy."""
    numbers = {name: count() for name in names}
    for lap in count():
        yield from (
            (name, next(numbers[name])) for name in names if lap % _LAPS_PER_IDLE_TURN == 0 or not is_idle(name)
        )


def _run(workers: Workers, task: _Task) -> tuple[list[Row], list[Found]]:
    made = [*(_drawn(name, task.seed, number) for name, number in task.cases), *_mutants(task.mutations)]
    seeds, templates = {case: seed for seed, case, _ in made}, [template for _, _, template in made]
    replies = ask_all(workers, task.backends, list(seeds))
    judged, width = judge_batch(Batch(task.backends, templates, {}), list(seeds), replies), len(task.backends)
    guided = (pair for pair in zip(task.backends, replies, strict=True) if pair[0].name in task.guided)
    return (
        [(template, judged[i * width : (i + 1) * width]) for i, template in enumerate(templates)],
        [found for backend, own in guided for found in feedback(workers, backend, seeds, own)],
    )


def _drawn(name: str, seed: int, number: int) -> tuple[Seed, Case, CaseTemplate]:
    row, template = fuzz_row(ops.operator(name), seed, number)
    return Seed(name, row, template.id, template.case.elements), generate_case(template), template


def _mutants(mutations: Sequence[tuple[str, Mutation]]) -> Iterator[tuple[Seed, Case, CaseTemplate]]:
    for seed, case in filter(None, (mutant(*mutation, id) for id, mutation in mutations)):
        yield seed, case, CaseTemplate(case, (Distribution(),) * len(case.inputs))
