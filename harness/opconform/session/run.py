"""A run: specs in, results out."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import opconform
from opconform.arithmetic.profiles import variants_of
from opconform.execute.lanes import Lanes
from opconform.judge.goldens import Golden, golden_path, read_goldens
from opconform.result import BackendRecord, Result, Run, SpecRecord
from opconform.session.batch import Verdicts, batches, run_batch
from opconform.session.plan import Plan, select_specs
from opconform.session.subjects import start_backends
from opconform.spec.suite import BUILT_IN, Spec
from opconform.text import counted

Progress = Callable[[int, int], None]  # cases done, cases in all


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
    subjects, records = start_backends(lanes, plan)
    drafts = [draft for spec in specs for draft in spec.drafts]
    finished: dict[int, list[Verdicts]] = {}
    done = 0
    for position, answers in lanes.map(run_batch, batches(subjects, drafts, goldens, lanes.jobs)):
        finished[position] = answers
        done += len(answers) // len(subjects)
        progress(done, len(drafts))
    verdicts = [verdict for position in sorted(finished) for verdict in finished[position]]
    settled = [_settle_variant(record, verdicts[i :: len(records)]) for i, record in enumerate(records)]
    return Run(
        opconform=opconform.__version__,
        seconds=0.0,
        flags=plan.flags(),
        specs=tuple(map(_spec_record, specs)),
        backends=tuple(record for record, _ in settled),
        problems=tuple(problem for pair in settled for problem in _problems(*pair)),
        results=tuple(result for row in zip(*(results for _, results in settled), strict=True) for result in row),
    )


def _settle_variant(record: BackendRecord, verdicts: Sequence[Verdicts]) -> tuple[BackendRecord, Sequence[Result]]:
    """One variant of the profile judges the whole run: the one with the fewest failures."""
    by_variant = dict(zip(variants_of(record.profile), zip(*verdicts, strict=True), strict=True))
    best = min(by_variant, key=lambda variant: sum(result.failed for result in by_variant[variant]))
    return replace(record, variant=best), by_variant[best]


def _problems(record: BackendRecord, results: Sequence[Result]) -> Iterator[str]:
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
