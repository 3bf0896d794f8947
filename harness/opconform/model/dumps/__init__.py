"""What `opconform check --dumps` does: it judges a device that can only print its layers' outputs."""

import time
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from opconform.arithmetic.profiles import variants_of
from opconform.core.result import Run
from opconform.errors import UserError
from opconform.execute.executors import Executors
from opconform.files import write_folder
from opconform.model.alone import with_slack
from opconform.model.check import Request, finished, open_with_inputs, prepare, run_cases
from opconform.model.dumps.judging import DEVICE, Task, judge_dumps
from opconform.model.dumps.names import find_dumps
from opconform.model.dumps.replay import BACKEND_FILE, replay_files
from opconform.model.inputs import Given
from opconform.model.inputs.files import with_files
from opconform.model.source import ModelFile
from opconform.model.specs import all_cases, spec_files
from opconform.run.backends import tolerance_overrides
from opconform.run.plan import Plan
from opconform.run.results import Progress
from opconform.run.session import Session


def check_dumps(request: Request, folder: Path, plan: Plan, beside: Path, progress: Progress) -> Run:
    if plan.backends or plan.c_options() or plan.count or plan.coverage or request.stress:
        raise UserError(
            "--dumps judges a device by its files, and runs no backend; leave out -b, --stress and the C options"
        )
    variants_of(plan.profile or "golden")
    started = time.monotonic()
    with Executors(plan.jobs) as executors:
        model, given = open_with_inputs(request)
        files, unknown = find_dumps(folder, model.graph)
        given = replace(given if given.count else _with_dumped_inputs(model, given, files), may_go_on=False)
        traced, record = prepare(executors, model, given, plan.timeout)
        task = Task(traced, files, list(given.samples), plan.profile.lower(), tolerance_overrides(plan))
        judged = executors.call(judge_dumps, task)
        traced = replace(traced, layers=judged.layers)
        cases = all_cases(traced.trace, traced.layers, of=with_slack)
        answers = [(cases[position][label], outputs) for (position, label), outputs in judged.outputs.items()]
        specs = write_folder(beside, "layers", chain(spec_files(traced.layers, cases), replay_files(answers)))
        # A smaller case would need the device.
        session = Session(replace(plan, backends=[str(specs / BACKEND_FILE)], profile=judged.profile, shrink_time=0))
        session.backends = [replace(each, source=replace(each.source, name=DEVICE)) for each in session.backends]
        run = run_cases(session, executors, traced, cases, specs, progress)
    record = replace(
        record,
        inputs=record.inputs if given.count else ("unknown",),
        layers=tuple(layer.record for layer in traced.layers),
        chains=(judged.chain,),
        strict=request.strict,
        notes=(*record.notes, *filter(None, [judged.note])),
        dumps=str(folder),
    )
    others = f" and {len(unknown) - 1:,} more" if unknown[1:] else ""
    unread = [f"{unknown[0]}{others}: not read, as no layer or tensor has such a name"] if unknown else []
    return finished(replace(run, warnings=(*run.warnings, *judged.warnings, *unread)), traced, given, record, started)


def _with_dumped_inputs(model: ModelFile, given: Given, files: Mapping[int, Path]) -> Given:
    dumped = [str(files[index]) for index in model.graph.inputs if index in files]
    return with_files(model, given, dumped, None) if len(dumped) == len(model.graph.inputs) else given
