"""A run of fresh cases for as long as time allows. It counts them all, and keeps only what explains the failures."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform import ops
from opconform.arithmetic.profiles import variants_of
from opconform.errors import InvalidCase, UserError
from opconform.execute.lanes import Lanes, Workers
from opconform.files import check_writable
from opconform.result import Run, SpecRecord, Status, Tally
from opconform.session.attempts import Table
from opconform.session.batch import Batch, Judged, run_batch
from opconform.session.findings import find_findings
from opconform.session.fuzz_specs import save_failures
from opconform.session.plan import Plan
from opconform.session.run import Session
from opconform.session.selection import Selection
from opconform.session.subjects import Subject
from opconform.spec.draft import Draft
from opconform.spec.fuzz import fuzz_draft
from opconform.spec.suite import Spec

KEPT = 40  # cases of one backend, variant, operator, dtype and status; enough to find their causes
_MOST_CASES = 100  # of a batch, which should take about a second

Row = tuple[Draft, Sequence[Judged]]  # by backend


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


def fuzz(
    plan: Plan, campaign: Campaign, progress: Callable[[int, int], None] = lambda cases, failures: None
) -> Outcome:
    """`plan.select` picks the operators. After Ctrl-C the failures so far are saved whole, with no cause."""
    names, session, ledger = _operators(plan.select), Session(plan), _Ledger()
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


class _Ledger:
    """Counts every result under every variant, and keeps the first few cases of each kind."""

    def __init__(self) -> None:
        self.subjects: Sequence[Subject] = ()
        self.cases = 0
        self._counts: Counter[tuple[int, int, str, str, Status]] = Counter()  # backend, variant, op, dtype, status
        self._failures: Counter[tuple[int, int]] = Counter()
        self._kept: list[Row] = []

    def add(self, rows: Sequence[Row]) -> None:
        for draft, cells in rows:
            wanted = False
            for backend, judged in enumerate(cells):
                for variant, result in enumerate(judged.results):
                    kind = backend, variant, result.op, draft.case.inputs[0].dtype, result.status
                    self._counts[kind] += 1
                    self._failures[backend, variant] += result.failed
                    wanted = wanted or self._counts[kind] <= KEPT
            self._kept += [(draft, cells)] if wanted else []
            self.cases += 1

    def failures(self) -> int:
        return sum(self._failures[pair] for pair in enumerate(self._variants()))

    def hand_to(self, session: Session) -> None:
        """As if the session had run only the kept cases, each backend under the variant that fits all cases best."""
        variants = self._variants()
        session.table = Table([*map(_with_variant, self.subjects, variants)], {})
        session.table.rows = {
            draft.id: [Judged((each.results[i],), each.output) for each, i in zip(cells, variants, strict=True)]
            for draft, cells in self._kept
        }
        session.selection = Selection([Spec(Path("fuzz"), tuple(draft for draft, _ in self._kept))])

    def with_tallies(self, run: Run) -> Run:
        """Account for all that the run does not list."""
        counts: Counter[tuple[str, str, Status]] = Counter()
        variants = self._variants()
        for (backend, variant, op, _, status), count in self._counts.items():
            if variant == variants[backend]:
                counts[op, self.subjects[backend].source.name, status] += count
        tallies = tuple(Tally(*kind, count) for kind, count in sorted((counts - run.counts()).items()))
        return replace(run, tallies=tallies, specs=(*run.specs, SpecRecord("fuzz", "", self.cases - len(run.specs), 0)))

    def _variants(self) -> list[int]:
        failures = [
            [self._failures[backend, variant] for variant in range(len(variants_of(subject.profile)))]
            for backend, subject in enumerate(self.subjects)
        ]
        return [counts.index(min(counts)) for counts in failures]


def _with_variant(subject: Subject, index: int) -> Subject:
    variant = list(variants_of(subject.profile))[index]
    return replace(subject, profile=f"{subject.profile.partition(':')[0]}:{variant}")
