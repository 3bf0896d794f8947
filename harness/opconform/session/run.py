"""A run: specs in, results out."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace

import opconform
from opconform.execute.config import load_config
from opconform.execute.lanes import Lanes
from opconform.judge.gate import with_problems
from opconform.judge.warnings import warnings_of
from opconform.result import BackendRecord, Pending, Run, SpecRecord
from opconform.session.attempts import Column, Progress, Table
from opconform.session.batch import warm_up
from opconform.session.causes import with_causes
from opconform.session.exhibits import find_exhibits
from opconform.session.findings import find_findings
from opconform.session.gate import known_before, open_gate, record_baseline
from opconform.session.last_failed import still_pending
from opconform.session.origin import gate_origin, goldens_origin
from opconform.session.plan import Plan
from opconform.session.selection import Selection, select, stored_goldens
from opconform.session.subjects import find_subjects, start_backends
from opconform.spec.suite import BUILT_IN, BUILT_IN_WORD, Spec


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM ended a run. It carries the results so far."""

    def __init__(self, run: Run) -> None:
        self.run = run


def run(plan: Plan, lanes: Lanes, progress: Progress = lambda done, total: None) -> Run:
    session = Session(plan)
    try:
        lanes.prepare(warm_up, find_subjects(plan))  # the backends load while the specs do
        session.select(lanes)
        session.start(lanes)
        session.run_cases(lanes, progress)
        return session.conclude(lanes)
    except KeyboardInterrupt:
        raise Interrupted(session.so_far()) from None


class Session:
    """The steps of a run, in their order. At any point between or within them, `so_far` is a true account."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._started = plan, time.monotonic()
        self.gate = open_gate(plan)
        self.origin = gate_origin(plan)
        self._built_in = _built_in_argument(plan)
        self.selection = Selection()
        self.records: Sequence[BackendRecord] = ()
        self.table = Table((), {})

    def select(self, lanes: Lanes | None = None) -> None:
        self.selection = select(self.plan, lanes)

    def start(self, lanes: Lanes, *, use_goldens: bool = True) -> None:
        goldens = stored_goldens(self.selection.unsharded or self.selection.specs) if use_goldens else {}
        self.origin |= goldens_origin(goldens)
        subjects, records = start_backends(lanes, self.plan)
        self.table, self.records = Table(subjects, goldens), records
        self.gate = self.gate.for_backends(records)

    def run_cases(self, lanes: Lanes, progress: Progress) -> None:
        drafts = self.selection.drafts
        for done in self.table.fill(lanes, drafts, lambda judged: self.plan.fail_fast and self.gate.stops(judged)):
            progress(done, len(drafts))

    def conclude(self, lanes: Lanes, *, stopped: bool = False, with_exhibits: bool = True) -> Run:
        """Explain the failures that the baseline does not know. A baseline is recorded only from a complete run."""
        complete = not stopped and len(self.table.rows) == len(self.selection.drafts)
        budget = self.plan.shrink_seconds(time.monotonic() - self._started)
        columns = [with_causes(lanes, column) for column in self._columns()]
        if self.plan.update_baseline and complete:
            self.gate = record_baseline(self.plan, self.records, columns)
            return self._run([column.with_results(self.gate.apply) for column in columns], complete)
        findings = find_findings(lanes, columns, budget)
        exhibits = find_exhibits(lanes, columns, findings) if with_exhibits else ()
        return replace(self._run(columns, complete), findings=findings, exhibits=exhibits)

    def so_far(self) -> Run:
        return self._run(self._columns(), complete=False)

    def _columns(self) -> list[Column]:
        known = known_before(self.plan, self.gate, self.records)
        columns = self.table.columns(self.selection.drafts, known.departure)
        return [column.with_results(self.gate.apply) for column in columns]

    def _run(self, columns: Sequence[Column], complete: bool) -> Run:
        order = {draft.id: position for position, draft in enumerate(self.selection.drafts)}
        results = [attempt.result for column in columns for attempt in column.attempts]
        run = Run(
            opconform=opconform.__version__,
            seconds=round(time.monotonic() - self._started, 2),
            flags=self.plan.flags(),
            specs=tuple(map(self._spec_record, self.selection.specs)),
            backends=tuple(
                replace(record, variant=column.subject.variant, variants=column.variants)
                for record, column in zip(self.records, columns, strict=False)
            ),
            problems=(),
            results=tuple(sorted(results, key=lambda result: order[result.case])),
            complete=complete,
            shard=self.plan.shard,
            suite=self.selection.digest,
            warnings=(*self.gate.warnings(results), *warnings_of(self.records, results)),
            gate_flags=self.plan.gate_flags(),
            origin=dict(self.origin),
        )
        return with_problems(run if complete else replace(run, pending=still_pending(self._planned(), run)))

    def _planned(self) -> list[Pending]:
        return [
            Pending(
                self._spec_record(spec).path, record.name, record.argument, tuple(draft.id for draft in spec.drafts)
            )
            for record in self.records
            for spec in self.selection.specs
        ]

    def _spec_record(self, spec: Spec) -> SpecRecord:
        path = self._built_in if spec.path.is_relative_to(BUILT_IN) else str(spec.path)
        return SpecRecord(spec.name, path, len(spec.drafts), spec.invalid)


def _built_in_argument(plan: Plan) -> str:
    """How a command names the built-in suite here. It need not, unless the configuration has specs."""
    if not load_config(plan.config).specs:
        return ""
    return str(BUILT_IN) if os.path.lexists(BUILT_IN_WORD) else BUILT_IN_WORD
