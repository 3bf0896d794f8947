"""Writing and checking the goldens of some specs."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.core.case import Case
from opconform.core.result import Reply, Run
from opconform.errors import UserError
from opconform.execute.executors import Executors, Workers
from opconform.files import check_writable
from opconform.generate.suite import Spec
from opconform.generate.template import CaseTemplate
from opconform.judge.compare import wrong_form
from opconform.judge.digest import input_digest, output_digest, portable_bytes
from opconform.judge.expected import Expectations, StaleGolden, digest_of
from opconform.judge.goldens import Golden, GoldenFile, golden_path, read_goldens, write_goldens
from opconform.run.backends import BackendUnderTest, start_backends
from opconform.run.batch import Batch, batches
from opconform.run.golden_files import GoldenFiles
from opconform.run.plan import Plan
from opconform.run.results import Progress
from opconform.run.selection import Selection, select_specs, stored_goldens
from opconform.run.session import Session
from opconform.spec.suite import BUILT_IN
from opconform.text import counted

CONFIRMERS = ("c", "tflite")  # numpy is the reference, and confirms nothing


@dataclass(frozen=True)
class Change:
    path: Path
    total: int
    added: int
    changed: int
    removed: int
    unconfirmed: int


@dataclass(frozen=True)
class Audit:
    total: int  # of the cases that need a golden
    problems: Sequence[str]  # all that is missing, left over or stale
    orphans: Sequence[Path]  # files of goldens whose spec is gone


@dataclass(frozen=True)
class Unconfirmed:
    """How many goldens of a spec no backend confirms but the built-in C kernels."""

    spec: str
    total: int
    by_c_alone: int
    by_none: int
    dtypes: Sequence[str]  # of their first inputs


class NotConfirmed(Exception):
    """A backend disagrees with what would become the goldens, so none was written."""

    def __init__(self, run: Run) -> None:
        self.run = run


def update_goldens(plan: Plan, progress: Progress) -> list[Change]:
    """Store the reference's outputs, if no backend of the plan contradicts them."""
    with Executors(plan.jobs) as executors:
        specs = _writable_specs(plan)
        session = Session(replace(plan, backends=plan.backends or (["c"] if plan.target else CONFIRMERS)))
        session.selection = Selection(specs)
        session.start(executors, use_goldens=False)
        session.run_cases(executors, progress)
        run = session.conclude(executors, with_tensor_diffs=False)  # only the HTML report shows them
        if any(result.failed for result in run.results):
            raise NotConfirmed(run)
        goldens = _compute(executors, specs, [])
    tried, confirmed = {record.name: record.version for record in run.backends}, defaultdict(list)
    for result in run.results:
        if result.status == "pass" and result.differing == 0 and result.backend != "numpy":
            confirmed[result.case].append(result.backend)
    goldens = {id: replace(golden, confirmed_by=tuple(confirmed[id])) for id, golden in goldens.items()}
    files = GoldenFiles()
    return [_store(spec, files, goldens, tried) for spec in specs]


def record_goldens(plan: Plan, backend: str) -> list[Change]:
    """Store a trusted backend's whole outputs. Cases that it does not support get the reference's."""
    with Executors(plan.jobs) as executors:
        specs = _writable_specs(plan)
        if any(spec.path.resolve().is_relative_to(BUILT_IN) for spec in specs):
            shared = "--from would replace the goldens of the built-in suite, which every project here is judged by"
            raise UserError(f"{shared}; name specs of your own, or a copy of {BUILT_IN}")
        backends, (record,) = start_backends(executors, replace(plan, backends=[backend]))
        goldens = _compute(executors, specs, backends)
    if not any(golden.recorded for golden in goldens.values()):
        raise UserError(f"backend {record.name} gave no output to record; it supports none of the cases that need one")
    files = GoldenFiles()
    return [_store(spec, files, goldens, {record.name: record.version}) for spec in specs]


def check_goldens(plan: Plan) -> Audit:
    with Executors(plan.jobs) as executors:
        specs = select_specs(plan.spec_paths(), executors=executors)
        stored, templates = stored_goldens(specs), _answerable(specs)
        stale = dict(executors.map(_find_stale, batches([], templates, stored, executors.jobs)))
    files = GoldenFiles()
    problems = [problem for position in sorted(stale) for problem in stale[position]]
    problems += [
        f"{files.to_read(spec)}: {template.id} has no golden"
        for spec in specs
        for template in _answerable([spec])
        if template.id not in stored
    ]
    ids = {template.id for template in templates}
    problems += [f"{golden.origin}: {id} is no longer a case" for id, golden in stored.items() if id not in ids]
    return Audit(len(templates), problems, _orphans(specs, files))


def unconfirmed_goldens(plan: Plan) -> list[Unconfirmed]:
    """Count them for each spec. A case with no golden has no confirmation either."""
    with Executors(plan.jobs) as executors:
        specs = select_specs(plan.spec_paths(), executors=executors)
    confirmers = {id: set(golden.confirmed_by) for id, golden in stored_goldens(specs).items()}
    counts = []
    for spec in specs:
        templates = _answerable([spec])
        doubted = [each for each in templates if confirmers.get(each.id, set()) <= {"c"}]
        by_c = sum(bool(confirmers.get(each.id)) for each in doubted)
        dtypes = sorted({each.case.inputs[0].dtype for each in doubted})
        counts.append(Unconfirmed(spec.name, len(templates), by_c, len(doubted) - by_c, dtypes))
    return counts


def _orphans(specs: Sequence[Spec], files: GoldenFiles) -> list[Path]:
    """Find files of goldens without a spec in the stores of these specs. A store also serves unnamed specs."""
    stores = {golden_path(spec.path).parent for spec in specs}
    unused = {file for store in stores for file in store.rglob("*.txt") if not files.is_in_use(file, store)}
    return sorted(filter(_holds_goldens, unused - {files.to_read(spec) for spec in specs}))


def _holds_goldens(path: Path) -> bool:
    try:
        return bool(read_goldens(path).goldens)
    except UserError:
        return False


def _writable_specs(plan: Plan) -> list[Spec]:
    # A project that also runs the built-in suite means its own goldens, not the installed ones.
    specs = select_specs(plan.specs or [path for path in plan.spec_paths() if path != BUILT_IN])
    files = GoldenFiles()
    for spec in specs:
        check_writable(files.to_write(spec))
        read_goldens(files.to_read(spec))  # a file that is not ours must not be replaced
    return specs


def _answerable(specs: Sequence[Spec]) -> list[CaseTemplate]:
    return [template for spec in specs for template in spec.templates if not template.case.reject]


def _compute(executors: Executors, specs: Sequence[Spec], trusted: Sequence[BackendUnderTest]) -> dict[str, Golden]:
    answers = executors.map(_compute_batch, batches(trusted, _answerable(specs), {}, executors.jobs))
    return {id: golden for _, goldens in answers for id, golden in goldens.items()}


def _compute_batch(workers: Workers, batch: Batch) -> dict[str, Golden]:
    cases = batch.draw()
    goldens = {case.id: Golden(input_digest(case), digest_of(Expectations(case).golden)) for case in cases}
    unstated = [case for case in cases if case.output.data is None]
    for backend in batch.backends:
        for case, reply in zip(unstated, backend.worker(workers).run(unstated), strict=True):
            if reply.kind in ("unsupported", "refused"):
                continue
            if problem := _why_not_recordable(reply, case):
                raise UserError(f"no golden was written: backend {backend.name} fails on {case.id}: {problem}")
            recorded = base64.b64encode(b"".join(map(portable_bytes, reply.outputs))).decode()
            goldens[case.id] = Golden(goldens[case.id].inputs, output_digest(*reply.outputs), (backend.name,), recorded)
    return goldens


def _why_not_recordable(reply: Reply, case: Case) -> str:
    if reply.kind != "output":
        return reply.message or reply.kind
    if len(reply.outputs) != len(case.outputs):
        return f"it gives {counted(len(reply.outputs), 'output')}, expected {len(case.outputs)}"
    return next(filter(None, map(wrong_form, reply.outputs, case.outputs)), "")


def _find_stale(workers: Workers, batch: Batch) -> list[str]:
    return [
        problem for case in batch.draw() if case.id in batch.goldens for problem in _stale(case, batch.goldens[case.id])
    ]


def _stale(case: Case, golden: Golden) -> Iterator[str]:
    try:
        expectations = Expectations(case, golden)
        expectations.require_fit(golden)
    except StaleGolden as error:
        yield error.finding


def _store(spec: Spec, files: GoldenFiles, goldens: Mapping[str, Golden], tried: Mapping[str, str]) -> Change:
    """Write a spec's goldens. An earlier confirmation stays if the golden is the same and the backend was not tried."""
    path = files.to_write(spec)
    old = read_goldens(path)
    new, changed = {}, 0
    for id in (template.id for template in _answerable([spec])):
        golden, earlier = goldens[id], old.goldens.get(id)
        same = earlier and (earlier.inputs, earlier.output) == (golden.inputs, golden.output)
        kept = [name for name in earlier.confirmed_by if name not in tried] if earlier and same else []
        new[id] = replace(golden, confirmed_by=tuple(sorted({*golden.confirmed_by, *kept})))
        changed += bool(earlier and not same)
    names = {name for golden in new.values() for name in golden.confirmed_by}
    write_goldens(path, GoldenFile(new, {name: tried.get(name, old.versions.get(name, "")) for name in names}))
    added, removed = len(new.keys() - old.goldens.keys()), len(old.goldens.keys() - new.keys())
    return Change(path, len(new), added, changed, removed, sum(not golden.confirmed_by for golden in new.values()))
