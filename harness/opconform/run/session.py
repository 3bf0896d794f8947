"""A run: specs in, results out."""

import os
import time
from collections.abc import Sequence
from dataclasses import replace

import opconform
from opconform import ops
from opconform.core.result import BackendRecord, Pending, Run, SpecRecord
from opconform.core.result.code_coverage import CodeCoverage
from opconform.execute.config import load_config
from opconform.execute.executors import Executors
from opconform.generate.suite import Spec
from opconform.judge.gate import with_problems
from opconform.judge.warnings import warnings_of
from opconform.run.backends import backends_of, start_backends, with_declined
from opconform.run.batch import warm_up
from opconform.run.findings import findings_of, with_causes
from opconform.run.gate import known_before, open_gate, record_baseline
from opconform.run.instruments import Instruments
from opconform.run.last_failed import still_pending
from opconform.run.origin import gate_origin, goldens_origin, plugins_origin
from opconform.run.plan import Plan
from opconform.run.results import BackendResults, Progress, ResultTable
from opconform.run.selection import Selection, select, stored_goldens
from opconform.run.tensor_diffs import find_tensor_diffs
from opconform.spec.suite import BUILT_IN, BUILT_IN_WORD, INVALID, INVALID_WORD

_MANY_CASES = 2000  # from here on, it pays to start all executors at once, and to ask which operators are declined


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM ended a run. It carries the results so far."""

    def __init__(self, run: Run) -> None:
        self.run = run


def run(plan: Plan, executors: Executors, progress: Progress = lambda done, total: None) -> Run:
    session = Session(plan)
    try:
        executors.prepare(warm_up, session.backends)  # the backends load while the specs do
        session.select(executors)
        session.start(executors)
        session.run_cases(executors, progress)
        return session.conclude(executors)
    except KeyboardInterrupt:
        raise Interrupted(session.so_far()) from None


class Session:
    """The steps of a run, in their order. At any point between or within them, `so_far` is a true account."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self._started = plan, time.monotonic()
        self.gate = open_gate(plan)
        self.origin = gate_origin(plan) | plugins_origin()
        self.backends = backends_of(plan)  # not yet loaded
        self.instruments = Instruments(plan, self.backends)
        self._code_coverage: tuple[CodeCoverage, ...] = ()
        self._built_in = _built_in_argument(plan)
        self.selection = Selection()
        self.records: Sequence[BackendRecord] = ()
        self.table = ResultTable((), {})

    def select(self, executors: Executors | None = None) -> None:
        self.selection = select(self.plan, executors)

    def start(self, executors: Executors, *, use_goldens: bool = True) -> None:
        templates = self.selection.templates
        if is_long := len(templates) >= _MANY_CASES:
            executors.prepare_others(warm_up, self.backends)
        goldens = stored_goldens(self.selection.unsharded or self.selection.specs) if use_goldens else {}
        self.origin |= goldens_origin(goldens)
        backends, records = start_backends(executors, self.plan, self.backends)
        backends = [self.instruments.attached(executors, backend) for backend in backends]
        if is_long and not self.plan.coverage:  # else the lines that decline an operator would seem not to run
            operators = sorted({template.case.op for template in templates})
            backends = [with_declined(executors, backend, operators) for backend in backends]
        self.table, self.records = ResultTable(backends, goldens), records
        self.gate = self.gate.for_backends(records)

    def run_cases(self, executors: Executors, progress: Progress) -> None:
        templates = self.selection.templates
        for done in self.table.fill(
            executors, templates, lambda judged: self.plan.fail_fast and self.gate.stops(judged)
        ):
            progress(done, len(templates))

    def conclude(self, executors: Executors, *, stopped: bool = False, with_tensor_diffs: bool = True) -> Run:
        """Explain the failures that the baseline does not know. A baseline is recorded only from a complete run."""
        complete = not stopped and len(self.table.rows) == len(self.selection.templates)
        budget = self.plan.shrink_seconds(time.monotonic() - self._started)
        self._code_coverage = self.instruments.code_coverage()
        by_backend = with_causes(executors, self._by_backend(), budget)
        if self.plan.update_baseline and complete:
            self.gate = record_baseline(self.plan, self.records, by_backend)
            return self._run([each.excused(self.gate.apply) for each in by_backend], complete)
        findings = findings_of(by_backend)
        diffs = find_tensor_diffs(executors, by_backend, findings) if with_tensor_diffs else ()
        return replace(self._run(by_backend, complete), findings=findings, exhibits=diffs)

    def so_far(self) -> Run:
        return self._run(self._by_backend(), complete=False)

    def _by_backend(self) -> list[BackendResults]:
        known = known_before(self.plan, self.gate, self.records)
        return [each.excused(self.gate.apply) for each in self.table.by_backend(self.selection.templates, known.apply)]

    def _run(self, by_backend: Sequence[BackendResults], complete: bool) -> Run:
        order = {template.id: position for position, template in enumerate(self.selection.templates)}
        results = [result for each in by_backend for result in each.results]
        warnings = (*self.selection.warnings, *self.gate.warnings(results), *self.instruments.warnings())
        done = [template for template in self.selection.templates if template.id in self.table.rows]
        run = Run(
            opconform=opconform.__version__,
            seconds=round(time.monotonic() - self._started, 2),
            flags=self.plan.flags(),
            specs=tuple(map(self._spec_record, self.selection.specs)),
            backends=tuple(
                replace(record, variant=each.backend.variant, variants=each.variants)
                for record, each in zip(self.records, by_backend, strict=False)
            ),
            problems=(),
            results=tuple(sorted(results, key=lambda result: order[result.case])),
            complete=complete,
            shard=self.plan.shard,
            suite=self.selection.digest,
            warnings=(*warnings, *warnings_of(self.records, results)),
            gate_flags=self.plan.gate_flags(),
            origin=dict(self.origin),
            code_coverage=self._code_coverage,
            cases={template.id: template.listed() for template in done},
            families={op: ops.operator(op).family for op in sorted({template.case.op for template in done})},
        )
        return with_problems(run if complete else replace(run, pending=still_pending(self._planned(), run)))

    def _planned(self) -> list[Pending]:
        return [
            Pending(
                self._spec_record(spec).path,
                record.name,
                record.argument,
                tuple(template.id for template in spec.templates),
            )
            for record in self.records
            for spec in self.selection.specs
        ]

    def _spec_record(self, spec: Spec) -> SpecRecord:
        path = self._built_in if spec.path.is_relative_to(BUILT_IN) else str(spec.path)
        if spec.path.is_relative_to(INVALID) and not os.path.lexists(INVALID_WORD):
            path = INVALID_WORD
        return SpecRecord(spec.name, path, len(spec.templates), spec.invalid)


def _built_in_argument(plan: Plan) -> str:
    """Say how a command names the built-in suite here. It need not, unless the configuration has specs."""
    if not load_config(plan.config).specs:
        return ""
    return str(BUILT_IN) if os.path.lexists(BUILT_IN_WORD) else BUILT_IN_WORD
