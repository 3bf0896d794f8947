"""A run: specs in, results out."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import opconform
from opconform.arithmetic.profiles import variants_of
from opconform.execute.lanes import Lanes
from opconform.judge.goldens import Golden, golden_path, read_goldens
from opconform.result import BackendRecord, Run, SpecRecord
from opconform.session.attempts import Column, Progress, attempt_all
from opconform.session.causes import with_causes
from opconform.session.exhibits import find_exhibits
from opconform.session.findings import find_findings
from opconform.session.plan import Plan, select_specs
from opconform.session.subjects import start_backends
from opconform.spec.suite import BUILT_IN, Spec
from opconform.text import counted


def run(plan: Plan, progress: Progress = lambda done, total: None) -> Run:
    started = time.monotonic()
    with Lanes(plan.jobs) as lanes:
        specs = select_specs(plan.specs, plan.select)
        result = run_specs(lanes, plan, specs, stored_goldens(specs), progress)
    return replace(result, seconds=round(time.monotonic() - started, 2))


def stored_goldens(specs: Sequence[Spec]) -> dict[str, Golden]:
    return {id: golden for spec in specs for id, golden in read_goldens(golden_path(spec.path)).goldens.items()}


def run_specs(
    lanes: Lanes, plan: Plan, specs: Sequence[Spec], goldens: Mapping[str, Golden], progress: Progress
) -> Run:
    started = time.monotonic()
    subjects, records = start_backends(lanes, plan)
    columns = attempt_all(lanes, subjects, [draft for spec in specs for draft in spec.drafts], goldens, progress)
    budget = plan.shrink_seconds(time.monotonic() - started)
    columns = [with_causes(lanes, column) for column in columns]
    findings = find_findings(lanes, columns, budget)
    records = [replace(record, variant=column.subject.variant) for record, column in zip(records, columns, strict=True)]
    return Run(
        opconform=opconform.__version__,
        seconds=round(time.monotonic() - started, 2),
        flags=plan.flags(),
        specs=tuple(map(_spec_record, specs)),
        backends=tuple(records),
        problems=tuple(problem for pair in zip(records, columns, strict=True) for problem in _problems(*pair)),
        results=tuple(
            attempt.result for row in zip(*(column.attempts for column in columns), strict=True) for attempt in row
        ),
        findings=findings,
        exhibits=find_exhibits(lanes, columns, findings),
    )


def _problems(record: BackendRecord, column: Column) -> Iterator[str]:
    results = [attempt.result for attempt in column.attempts]
    if all(result.status == "unsupported" for result in results):
        yield f"backend {record.name} ran no case: {results[0].message}"
    misfits = sum(result.status == "fail" for result in results)
    if misfits and len(variants_of(record.profile)) > 1:
        yield (
            f"no variant of profile {record.profile} fits backend {record.name} on this machine; "
            f"the nearest is {record.variant}, with {counted(misfits, 'failure')}"
        )


def _spec_record(spec: Spec) -> SpecRecord:
    path = "" if spec.path.is_relative_to(BUILT_IN) else str(spec.path)
    return SpecRecord(spec.name, path, len(spec.drafts), spec.invalid)
